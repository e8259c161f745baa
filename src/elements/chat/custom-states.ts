import type { ChatStatus } from '../../core/props.js';

/** Shows a chat's status and layout to the page's CSS, as `:state(running)` and the like. */
export function setCustomStates(states: Set<string>, status: ChatStatus, floating: boolean): void {
  const values = {
    connecting: status === 'connecting',
    running: status === 'running',
    waiting: status === 'waiting',
    floating,
  };
  for (const [name, isSet] of Object.entries(values)) {
    // A browser works out the styles again after every call, even one that changes nothing.
    if (isSet === states.has(name)) continue;
    if (isSet) states.add(name);
    else states.delete(name);
  }
}

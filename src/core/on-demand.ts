import { nonEmpty } from '../util/json.js';
import { ChatError } from '../protocol/problems.js';

/** Code that a plain reply does not need. Once it has been loaded, it can be used without waiting. */
class OnDemand<T> {
  value?: T;

  constructor(private readonly fetch: () => Promise<T>) {}

  /** The wait for it, or nothing if it is there. */
  load(): Promise<T> | undefined {
    if (this.value) return undefined;
    return this.fetch().then(
      (value) => (this.value = value),
      (error: unknown) => {
        throw new ChatError(
          'network',
          'Part of the chat could not be loaded. Check your connection and reload the page.',
          error,
        );
      },
    );
  }
}

export const patcher = new OnDemand(async () => (await import('./stream/patch.js')).applyPatch);
export const callReading = new OnDemand(() => import('./stream/call-reading.js'));

/** The wait for the code that an event needs, if there is one. */
export function loadFor(event: unknown): Promise<unknown> | undefined {
  const { type, input } = Object(event);
  if (type === 'STATE_DELTA' || type === 'ACTIVITY_DELTA') return patcher.load();
  if (callReading.value) return undefined;
  const mentionsCalls =
    /^(TOOL_CALL_|MESSAGES_SNAPSHOT)/.test(nonEmpty(type) ?? '') ||
    (input && JSON.stringify(input).includes('"toolCall'));
  return mentionsCalls ? callReading.load() : undefined;
}

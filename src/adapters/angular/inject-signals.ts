import { computed, effect, signal, type Signal, untracked } from '@angular/core';
import { type AgentSnapshot, agentStore } from '../shared/agent-store.js';
import { type ThreadsSnapshot, threadsStore } from '../shared/threads-store.js';
import type { Undo } from '../../core/registry/types.js';
import type { Conversation } from '../../headless/conversation.js';
import { injectProvider } from './inject-provider.js';

/** A snapshot with a signal in place of each value. Its functions stay as they are. */
type WithSignals<Snapshot> = {
  readonly [Name in keyof Snapshot]: Snapshot[Name] extends (...args: never) => unknown
    ? Snapshot[Name]
    : Signal<Snapshot[Name]>;
};

interface InjectOptions {
  /** The default is the provider's agent. A signal, such as an input, is followed. */
  agentId?: string | (() => string | undefined);
}

interface SnapshotStore<Snapshot> {
  get(): Snapshot;
  subscribe(listener: () => void): Undo;
  serverSnapshot: Snapshot;
}

/** `shape` tells the functions from the values. A value is taken from the snapshot only if its signal is read. */
function toSignals<Snapshot extends object>(
  snapshot: Signal<Snapshot>,
  shape: Snapshot,
): WithSignals<Snapshot> {
  const members = Object.entries(shape).map(([name, example]) => {
    const read = (): unknown => Reflect.get(snapshot(), name);
    if (typeof example !== 'function') return [name, computed(read)];
    // An effect that calls a command must not come to depend on the conversation.
    const call = (...args: unknown[]): unknown =>
      untracked(() => Reflect.apply(read() as () => void, null, args));
    return [name, call];
  });
  return Object.fromEntries(members) as WithSignals<Snapshot>;
}

/** Follows a store of the provider's conversation with an agent, until the injector is destroyed. */
function injectStore<Snapshot extends object>(
  caller: string,
  createStore: (conversation: Conversation) => SnapshotStore<Snapshot>,
  { agentId }: InjectOptions,
): WithSignals<Snapshot> {
  const provider = injectProvider(caller);
  // `agentId` may be a required input, which cannot be read yet. So nothing here reads it before it has to.
  const conversation = computed(() =>
    provider.conversation(typeof agentId === 'function' ? agentId() : agentId),
  );
  const store = computed(() => createStore(conversation()));
  const changeCount = signal(0);
  // A template's binding may be what changes the conversation, and Angular allows no tracked write there.
  const onChange = (): void => untracked(() => changeCount.update((count) => count + 1));

  if (provider.isInBrowser) {
    effect((onCleanup) => {
      const followed = store();
      provider.retain(conversation());
      onCleanup(untracked(() => followed.subscribe(onChange)));
    });
  }
  const snapshot = computed(() => {
    changeCount();
    return provider.isInBrowser ? store().get() : store().serverSnapshot;
  });
  return toSignals(snapshot, createStore(provider.conversation()).serverSnapshot);
}

/** The provider's conversation with an agent, which that agent's first chat shows too. Its values are signals. */
export function injectAgent(options: InjectOptions = {}): WithSignals<AgentSnapshot> {
  return injectStore('injectAgent', agentStore, options);
}

/** The threads of the provider's conversation with an agent, for a list of the app's own. Its values are signals. */
export function injectThreads(options: InjectOptions = {}): WithSignals<ThreadsSnapshot> {
  return injectStore('injectThreads', threadsStore, options);
}

import type { Conversation } from '../../headless/conversation.js';
import type { ChatStatus, MessageContent, RunOptions } from '../../core/props.js';
import type { UnknownArgs } from '../../core/schema/types.js';
import type { Problem } from '../../protocol/problems.js';
import type { Message } from '../../protocol/types.js';
import { pacedStore, type Store } from './store.js';

/** A conversation at one moment. The functions keep their identity, and need no `this`. */
export interface AgentSnapshot {
  readonly messages: Message[];
  readonly state: UnknownArgs;
  readonly status: ChatStatus;
  /** Why the last run failed, until the next begins. */
  readonly failure: Problem | undefined;
  send(content: MessageContent): Promise<void>;
  run(options?: RunOptions): Promise<void>;
  stop(): void;
  retry(): void;
  setState(state: UnknownArgs): void;
}

export interface AgentStore extends Store<AgentSnapshot> {
  /** The conversation before it has started, which is all that a server can render. */
  blank: AgentSnapshot;
}

/** `messages` is worked out when it is first read, so a host that never reads it is not woken by a stream. */
export function agentStore(conversation: Conversation): AgentStore {
  const actions = {
    send: (content: MessageContent) => conversation.send(content),
    run: (options?: RunOptions) => conversation.run(options),
    stop: () => conversation.stop(),
    retry: () => conversation.retry(),
    setState(state: UnknownArgs) {
      conversation.setState(state);
      store.refresh(); // An input that is bound to the state loses its caret if its value comes late.
    },
  };
  const seen = new WeakMap<AgentSnapshot, Message[]>();

  function read(previous?: AgentSnapshot): AgentSnapshot {
    const { state, status, failure } = conversation;
    const same = previous?.state === state && previous.status === status && previous.failure === failure;
    if (same && (!seen.has(previous) || seen.get(previous) === conversation.messages)) return previous;
    const snapshot: AgentSnapshot = {
      ...actions,
      state,
      status,
      failure,
      get messages() {
        if (!seen.has(snapshot)) seen.set(snapshot, conversation.messages);
        return seen.get(snapshot)!;
      },
    };
    return snapshot;
  }

  const store: Store<AgentSnapshot> = pacedStore(read, (changed) => [
    conversation.on('delta', changed),
    conversation.on('change', changed),
    conversation.on('status', () => store.refresh()),
  ]);
  return { ...store, blank: { ...actions, messages: [], state: {}, status: 'idle', failure: undefined } };
}

import type { SuggestedMessage } from '../../core/composer/types.js';
import type { ChatStatus, ConnectionStatus, MessageContent, RunOptions } from '../../core/props.js';
import type { UnknownArgs } from '../../core/schema/types.js';
import type { Upload } from '../../core/uploads/types.js';
import type { Draft, QueuedMessage, Rating, Turn } from '../../core/view-model/types.js';
import type { Conversation } from '../../headless/conversation.js';
import type { Problem } from '../../protocol/problems.js';
import type { Message, RunStep } from '../../protocol/types.js';
import { type Store, throttledStore } from './throttled-store.js';

interface AgentValues {
  readonly messages: Message[];
  /** What a view draws: the user's messages and the agent's replies, in order. */
  readonly turns: readonly Turn[];
  /** What the composer holds. */
  readonly draft: Draft;
  /** The messages that wait for the current run to end. They are not in `turns`. */
  readonly queued: readonly QueuedMessage[];
  /** The attached files that are not ready. */
  readonly uploads: readonly Upload[];
  /** The steps that the latest run has named. */
  readonly steps: readonly RunStep[];
  /** The prompts to offer now. Pass one's `message` to `send`. */
  readonly suggestions: readonly SuggestedMessage[];
  readonly threadId: string;
  readonly state: UnknownArgs;
  readonly status: ChatStatus;
  /** Whether a request has gone `silent`, or the chat is `reconnecting` to a run. */
  readonly connection: ConnectionStatus;
  /** True from a Stop until something else is asked. `retry()` then asks again. */
  readonly stopped: boolean;
  /** Why the last run failed, until the next begins. */
  readonly failure: Problem | undefined;
  /** True if results are waiting for `run()` to send them, as when the cap on follow-ups was reached. */
  readonly paused: boolean;
  /** False once the store has failed this thread. */
  readonly saving: boolean;
  /** Whether another device has deleted this thread. */
  readonly deleted: boolean;
}

interface AgentActions {
  send(content: MessageContent): Promise<void>;
  /** Adds files to the draft. A message that is sent before they are ready waits for them. */
  attach(files: Iterable<File>): Promise<void>;
  run(options?: RunOptions): Promise<void>;
  stop(): void;
  retry(): void;
  /** Sends another message in place of one of the user's. */
  edit(turnId: string, content: MessageContent): Promise<void>;
  /** Asks again for a reply, by default the last. */
  regenerate(turnId?: string): Promise<void>;
  /** Shows another of a turn's alternatives. */
  selectBranch(turnId: string, index: number): void;
  /** Deletes one of a turn's alternatives, with all that follows it. */
  deleteBranch(turnId: string): void;
  /** Sets a reply's rating. `null` or `undefined` clears it. */
  rate(turnId: string, value?: Rating | null): void;
  setState(state: UnknownArgs): void;
  /** Changes the fields that are given, and keeps the others. */
  setDraft(draft: Partial<Draft>): void;
  /** Stops the current run and replaces the history. */
  setMessages(messages: readonly Message[]): void;
}

/** A conversation at one moment. Its functions are bound, and are the same in every snapshot. */
export interface AgentSnapshot extends AgentValues, AgentActions {}

export interface AgentStore extends Store<AgentSnapshot> {
  /** The conversation before it has started, which is all that a server can render. */
  serverSnapshot: AgentSnapshot;
}

const SERVER_VALUES: AgentValues = {
  messages: [],
  turns: [],
  draft: { text: '', attachments: [] },
  queued: [],
  uploads: [],
  steps: [],
  suggestions: [],
  // A server and a browser would each make up an id of their own, and hydration would then fail.
  threadId: '',
  state: {},
  status: 'idle',
  connection: 'ok',
  stopped: false,
  failure: undefined,
  paused: false,
  saving: true,
  deleted: false,
};

function bindActions(conversation: Conversation, refresh: () => void): AgentActions {
  return {
    send: (content) => conversation.send(content),
    attach: (files) => conversation.attach(files),
    run: (options) => conversation.run(options),
    stop: () => conversation.stop(),
    retry: () => conversation.retry(),
    edit: (turnId, content) => conversation.edit(turnId, content),
    regenerate: (turnId) => conversation.regenerate(turnId),
    selectBranch: (turnId, index) => conversation.selectBranch(turnId, index),
    deleteBranch: (turnId) => conversation.deleteBranch(turnId),
    rate: (turnId, value) => conversation.rate(turnId, value),
    // The setters bypass the throttle, because a controlled input loses its caret if its value comes late.
    setState(state) {
      conversation.setState(state);
      refresh();
    },
    setDraft(draft) {
      conversation.editDraft(draft);
      refresh();
    },
    setMessages(messages) {
      conversation.messages = messages;
      refresh();
    },
  };
}

/**
 * The store behind `useAgent`. `messages`, `turns`, `draft` and `uploads` change with every delta or keystroke, so a snapshot
 * takes them only when they are first read, and only those that were read can make it stale.
 */
export function agentStore(conversation: Conversation): AgentStore {
  const actions = bindActions(conversation, () => store.refresh());
  const valuesTaken = new WeakMap<AgentSnapshot, Partial<AgentValues>>();

  function isCurrent(snapshot: AgentSnapshot): boolean {
    const values = Object.entries(valuesTaken.get(snapshot)!);
    return values.every(([name, value]) => conversation[name as keyof AgentValues] === value);
  }

  function createSnapshot(): AgentSnapshot {
    const { queued, threadId, state, status, failure } = conversation;
    const { connection, stopped, paused, saving, deleted } = conversation;
    const eager = { queued, threadId, state, status, failure, connection, stopped, paused, saving, deleted };
    const taken: { -readonly [Name in keyof AgentValues]?: AgentValues[Name] } = { ...eager };
    const snapshot: AgentSnapshot = {
      ...actions,
      ...eager,
      get messages() {
        taken.messages ??= conversation.messages;
        return taken.messages;
      },
      get turns() {
        taken.turns ??= conversation.turns;
        return taken.turns;
      },
      get uploads() {
        taken.uploads ??= conversation.uploads;
        return taken.uploads;
      },
      get steps() {
        taken.steps ??= conversation.steps;
        return taken.steps;
      },
      get suggestions() {
        taken.suggestions ??= conversation.suggestions;
        return taken.suggestions;
      },
      get draft() {
        taken.draft ??= conversation.draft;
        return taken.draft;
      },
    };
    valuesTaken.set(snapshot, taken);
    return snapshot;
  }

  const store: Store<AgentSnapshot> = throttledStore(
    (previous) => (previous && isCurrent(previous) ? previous : createSnapshot()),
    (onChange) => [
      ...(['change', 'delta', 'turn', 'turns'] as const).map((type) => conversation.on(type, onChange)),
      conversation.on('status', () => store.refresh()),
    ],
  );
  return { ...store, serverSnapshot: { ...actions, ...SERVER_VALUES } };
}

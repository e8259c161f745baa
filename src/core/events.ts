import type { Problem, WarningCode } from '../protocol/problems.js';
import type { AgentEvent } from '../protocol/types.js';
import type { ChatStatus } from './props.js';
import type { UnknownArgs } from './schema/types.js';

/** `open`: a thread was opened or restored. `set`: the host set them. `change`: the conversation has moved on. */
export type MessagesReason = 'open' | 'set' | 'change';

/** What a conversation tells its listeners. */
export interface ConversationEvents {
  /** Anything but a delta: the list of turns, status, queue, failure, draft, state or thread. */
  change: void;
  /** `messages` has another value, even if only by a delta. */
  delta: void;
  /** Messages were added, finished or removed. The changes of one tick make one event. */
  messages: { threadId: string; reason: MessagesReason };
  /** @internal The turn with this id has changed, and the list of turns has not. */
  turn: string;
  /** @internal Turns may have come or gone, or any number of them may have changed. */
  turns: void;
  /** @internal Tools or renderers came or went, so any card may have to be drawn again. */
  registry: void;
  /** @internal `listThreads()` may give something else. */
  threads: void;
  /** @internal The threads are another user's now, so what was listed must not be shown any more. */
  user: void;
  state: UnknownArgs;
  status: ChatStatus;
  thread: string;
  event: AgentEvent;
  error: Problem;
  warning: Problem<WarningCode>;
}

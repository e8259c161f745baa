import type { Problem, WarningCode } from '../protocol/problems.js';
import type { AgentEvent } from '../protocol/types.js';
import { Observable } from '../util/observable.js';
import type { ChatStatus } from './props.js';
import type { UnknownArgs } from './schema/types.js';

/** What a conversation tells its listeners. */
export interface ConversationEvents {
  /** Anything but a delta: the list of entries, status, queue, failure, draft, state or thread. */
  change: void;
  /** `messages` has another value, be it only by a delta. */
  delta: void;
  /** Messages were added, finished or removed. Those of one tick are told together. */
  messages: void;
  /** @internal The turn with this id has changed, and the list of turns has not. */
  turn: string;
  /** @internal Turns may have come or gone, or any number of them may have changed. */
  turns: void;
  /** @internal Tools or renderers came or went, so any card may have to be drawn again. */
  registry: void;
  /** @internal `listThreads()` may give something else. */
  threads: void;
  state: UnknownArgs;
  status: ChatStatus;
  thread: string;
  event: AgentEvent;
  error: Problem;
  warning: Problem<WarningCode>;
}

export class Emitter<Events> {
  readonly #channels = new Map<keyof Events, Observable<never>>();

  /** Calls `listener` for each event of a type, until the returned function is called. */
  on<Type extends keyof Events>(type: Type, listener: (detail: Events[Type]) => void): () => void {
    const channel = this.#channels.get(type) ?? new Observable<never>();
    this.#channels.set(type, channel);
    return channel.subscribe(listener);
  }

  emit<Type extends keyof Events>(type: Type, detail?: Events[Type]): void {
    this.#channels.get(type)?.notify(detail as never);
  }
}

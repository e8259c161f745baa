import { defined } from '../../util/json.js';
import { REMOVE_MESSAGES } from '../../protocol/extensions.js';
import type { AgentEvent, Message, ResumeEntry } from '../../protocol/types.js';
import { isPartOfReply, type Origin, originsOf, replyIdOf } from './origin.js';

/** The request that a stream answers. */
export interface ResponseSource {
  threadId: string;
  runId: string;
  /** The thread, activities included. What an earlier reading of this run has added to it is ignored. */
  history: readonly Message[];
  resume?: readonly ResumeEntry[];
  /** The response is being read again, apart from the thread that is shown. */
  isReplay?: boolean;
}

/** What the translators of one response share: where events go, and where in the SDK's message they are. */
export class ResponseState {
  readonly runId: string;
  /** The thread as it was before this run. */
  readonly history: readonly Message[];
  /** The end of `history` that this response continues. It is empty if the user spoke last. */
  readonly continued: readonly Message[];
  /** The id of the SDK's message. */
  messageId: string;
  #step = 0;
  #idsInStep: string[] = [];
  #idCount = 0;

  constructor(
    { runId, history }: ResponseSource,
    readonly emit: (event: AgentEvent) => void,
  ) {
    const isOfThisRun = (message: Message): boolean =>
      originsOf(message).some((origin) => origin.runId === runId);
    this.runId = runId;
    this.history = history.filter((message) => !isOfThisRun(message));
    this.continued = this.history.slice(this.history.findLastIndex((each) => !isPartOfReply(each)) + 1);
    this.messageId = replyIdOf(this.continued) ?? runId;
  }

  /**
   * An id for the next AG-UI message. The SDK's own ids repeat from step to step, so they cannot serve.
   * A stream that is read again from its start gets the same ids, which is how it replaces what is shown.
   */
  nextId(): string {
    this.#idCount++;
    const id = `${this.runId}-${this.#idCount}`;
    this.#idsInStep.push(id);
    return id;
  }

  /** The id for the metadata of the SDK's message. It belongs to no step, so `resetStep` leaves it. */
  get metadataId(): string {
    return `${this.runId}-metadata`;
  }

  /** The origin of a part that starts now. */
  origin<Part>(part: Part | undefined, flags?: Pick<Origin, 'wrapped' | 'isText'>): Origin<Part> {
    return defined({ messageId: this.messageId, runId: this.runId, step: this.#step, part, ...flags });
  }

  startStep(): void {
    this.#step++;
    this.#idsInStep = [];
  }

  /** Takes back the messages of the current step, which the server is about to try again. Returns their ids. */
  resetStep(): Set<string> {
    const ids = this.#idsInStep;
    this.#idsInStep = [];
    this.emit({ type: 'CUSTOM', name: REMOVE_MESSAGES, value: ids });
    return new Set(ids);
  }
}

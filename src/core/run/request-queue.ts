import { newOrderedId } from '../../util/ids.js';
import { textOf } from '../content.js';
import { withdrawStoppedApprovals } from '../interrupts/answers.js';
import type { MessageContent, RunOptions } from '../props.js';
import { createUserMessage } from '../threads/branches.js';
import type { Thread } from '../threads/thread.js';
import type { QueuedMessage } from '../view-model/types.js';
import { giveUpRefusedAnswers } from './delivery.js';

/** A run that stands for something a person did in generative UI, such as submitting a form. */
export interface UiAction extends RunOptions {
  /** What they did, as it follows "The user". The model is told this if the action cancels a question. */
  description: string;
  /** Whether the forwarded props may be stored with the thread, so that Retry has them after a reload. */
  storeForRetry: boolean;
}

export interface NextRequest extends Pick<Partial<UiAction>, 'forwardedProps' | 'storeForRetry'> {
  /** It repeats a request that failed or was stopped. */
  isRetry?: boolean;
}

/** Something that a person or the host asked for: a message, or a run without one. */
export interface Submission extends Partial<UiAction> {
  content?: MessageContent;
  /** Called when the runs that it led to are over, or when it is dropped. */
  onDone(): void;
}

/** The result that the model gets for a question which this submission cancels. */
function cancellationMessage({ content, description }: Submission): string {
  const opening = 'The user did not approve or answer this';
  if (description) return `${opening}, and ${description} instead.`;
  return content
    ? `${opening}, and wrote a message instead.`
    : `${opening} before the application started another run.`;
}

interface QueueItem extends Submission {
  message?: QueuedMessage;
  /** It was sent past open questions, and goes out together with all that is queued before it. */
  urgent: boolean;
}

/** Chooses the next request: a retry, then a follow-up, then a queued submission. No request is made unasked. */
export class RequestQueue {
  #waiting: QueueItem[] = [];
  #current: QueueItem[] = [];
  /** How many follow-ups were made since a person last acted. At rest it is infinite, so that none is made. */
  #followUps = Infinity;
  #lastRequest: NextRequest = {};
  #retryRequested = false;
  #cancellation: string | undefined;

  constructor(private readonly thread: Thread) {}

  /** With `cancelQuestions`, the open questions are to be cancelled so that this can go out at once. */
  add(submission: Submission, { cancelQuestions }: { cancelQuestions: boolean }): void {
    const { content } = submission;
    const message = content ? { id: newOrderedId(), text: textOf(content), content } : undefined;
    if (cancelQuestions) this.#cancellation ??= cancellationMessage(submission);
    this.#setWaiting([...this.#waiting, { ...submission, message, urgent: cancelQuestions }]);
  }

  /** If a submission has asked for the open questions to be cancelled, returns what to tell the model, once. */
  takeCancellation(): string | undefined {
    const message = this.#cancellation;
    this.#cancellation = undefined;
    return message;
  }

  /** A person has acted, so follow-ups may be made again. */
  allowFollowUps(): void {
    this.#followUps = 0;
  }

  /** Whether the next request is to carry answers or results. */
  get followUpIsNext(): boolean {
    return this.thread.run.followUpDue && this.#followUps !== Infinity;
  }

  requestRetry(): void {
    this.#retryRequested = true;
  }

  /** The request to make now, if there is one. A queued message that goes out is added to the transcript. */
  next(maxFollowUps: number): NextRequest | undefined {
    if (this.thread.transcript.hasOpenQuestion) return undefined;
    const request: NextRequest | undefined =
      this.#nextRetry() ?? this.#nextFollowUp(maxFollowUps) ?? this.#nextSubmission();
    if (!request) return undefined;
    this.#lastRequest = request;
    this.thread.run.setRetryProps(request.storeForRetry ? request.forwardedProps : undefined);
    return request;
  }

  /** The loop has come to rest. It makes no request until someone asks again. */
  rest(): void {
    this.#followUps = Infinity;
    this.#retryRequested = false;
    this.#finishCurrent();
  }

  /** Drops all that is queued, and returns its messages. */
  drop(): MessageContent[] {
    const dropped = this.#waiting;
    this.#cancellation = undefined;
    this.#setWaiting([]);
    for (const item of dropped) item.onDone();
    return dropped.flatMap(({ content }) => (content ? [content] : []));
  }

  #nextRetry(): NextRequest | undefined {
    if (!this.#retryRequested) return undefined;
    this.#retryRequested = false;
    this.allowFollowUps();
    const { retryProps } = this.thread.run;
    const request = retryProps ? { forwardedProps: retryProps, storeForRetry: true } : this.#lastRequest;
    return { ...request, isRetry: true };
  }

  #nextFollowUp(maxFollowUps: number): RunOptions | undefined {
    if (!this.thread.run.followUpDue || this.#followUps >= maxFollowUps) return undefined;
    this.#followUps++;
    return {};
  }

  #nextSubmission(): NextRequest | undefined {
    const { transcript } = this.thread;
    this.#finishCurrent();
    const lastUrgent = this.#waiting.findLastIndex((item) => item.urgent);
    const items = this.#waiting.slice(0, Math.max(lastUrgent, 0) + 1);
    if (!items.length) return undefined;
    this.allowFollowUps();

    giveUpRefusedAnswers(this.thread);
    withdrawStoppedApprovals(transcript);
    // Some servers ignore the messages of a request that resumes, so the answers go first, on their own.
    if (transcript.pendingInterrupts.length && items.some((item) => item.message)) return {};

    this.#current = items;
    this.#setWaiting(this.#waiting.slice(items.length));
    for (const { message } of items) {
      if (message) transcript.append(createUserMessage(transcript, message.content, message.id), Date.now());
    }
    return {
      forwardedProps: Object.assign({}, ...items.map((item) => item.forwardedProps)),
      storeForRetry: items.every((item) => item.storeForRetry),
    };
  }

  #setWaiting(items: QueueItem[]): void {
    this.#waiting = items;
    this.thread.draft.setQueued(items.flatMap(({ message }) => message ?? []));
  }

  #finishCurrent(): void {
    for (const item of this.#current.splice(0)) item.onDone();
  }
}

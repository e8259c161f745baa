import type { Interrupt } from '../../protocol/types.js';
import { deepEqual, defined } from '../../util/json.js';
import { isLegacyInterrupt } from '../dialects/langgraph.js';
import { BaseEntry, type BaseEntryData, type Envelope } from './base-entry.js';

/** A cancellation, with its cause if that was more than a change of mind, and the person's words if they declined. */
interface Cancellation {
  status: 'cancelled';
  cause?: 'declined' | 'expired';
  reason?: string;
}

export type InterruptAnswer = { status: 'resolved'; payload?: unknown } | Cancellation;

/** How far an answer got. It is `refused` if the server read it and the run failed; then only Retry repeats it. */
export type Delivery = 'unsent' | 'refused' | 'sent';

export interface InterruptData extends BaseEntryData {
  kind: 'interrupt';
  interrupt: Interrupt;
  status: 'open' | 'resolved' | 'cancelled';
  payload?: unknown;
  cause?: Cancellation['cause'];
  reason?: string;
  delivery: Delivery;
  delegated?: boolean;
}

/** A question that the server stopped its run to ask. */
export class InterruptEntry extends BaseEntry {
  readonly kind = 'interrupt';
  #answer?: InterruptAnswer;
  #heldAnswer?: InterruptAnswer;
  #delivery: Delivery = 'unsent';
  #delegated = false;

  constructor(
    key: string,
    envelope: Envelope,
    readonly interrupt: Interrupt,
  ) {
    super(key, envelope);
  }

  get status(): InterruptData['status'] {
    return this.#answer?.status ?? 'open';
  }

  get payload(): unknown {
    return this.#answer?.status === 'resolved' ? this.#answer.payload : undefined;
  }

  get cause(): Cancellation['cause'] {
    return this.#answer?.status === 'cancelled' ? this.#answer.cause : undefined;
  }

  get reason(): string | undefined {
    return this.#answer?.status === 'cancelled' ? this.#answer.reason : undefined;
  }

  /** True if it is about a browser tool's call, whose result is to be its answer. */
  get delegated(): boolean {
    return this.#delegated;
  }

  get delivery(): Delivery {
    return this.#delivery;
  }

  /** Whether a new message cancels it, and a cancellation starts a run. LangGraph's older form waits for both. */
  get cancellable(): boolean {
    return !isLegacyInterrupt(this.interrupt);
  }

  /** Keeps a person's first answer until the run loop has made sure that no other tab gave one. */
  holdAnswer(answer: InterruptAnswer): void {
    this.#heldAnswer ??= answer;
  }

  /** Returns the answer that was being held, and forgets it. */
  takeHeldAnswer(): InterruptAnswer | undefined {
    const answer = this.#heldAnswer;
    this.#heldAnswer = undefined;
    return answer;
  }

  setAnswer(answer: InterruptAnswer | undefined): void {
    if (deepEqual(this.#answer, answer)) return;
    this.#answer = answer;
    this.notify('update');
  }

  setDelivery(delivery: Delivery): void {
    if (delivery === this.#delivery) return;
    this.#delivery = delivery;
    this.notify('update');
  }

  delegate(): void {
    if (this.#delegated) return;
    this.#delegated = true;
    this.notify('update');
  }

  /** Tells the listeners that the card may look different, although the interrupt has not changed. */
  refresh(): void {
    this.notify('update');
  }

  toData(): InterruptData {
    const { kind, interrupt, status, payload, cause, reason, delivery } = this;
    const delegated = this.#delegated || undefined;
    return defined({
      kind,
      ...this.baseData,
      interrupt,
      status,
      payload,
      cause,
      reason,
      delivery,
      delegated,
    });
  }

  load(data: InterruptData): void {
    const { status, payload, cause, reason } = data;
    this.loadBaseData(data);
    this.setAnswer(status === 'open' ? undefined : defined({ status, payload, cause, reason }));
    if (data.delegated) this.delegate();
    this.setDelivery(data.delivery);
  }
}

import type { Interrupt } from '../../protocol/types.js';
import { deepEqual, defined } from '../../util/json.js';
import { isLegacyInterrupt } from '../dialects/langgraph.js';
import { BaseEntry, type BaseEntryData, type Envelope } from './base-entry.js';

export type InterruptAnswer = { status: 'resolved'; payload?: unknown } | { status: 'cancelled' };

/** How far an answer got. It is `refused` if the server read it and the run failed; then only Retry repeats it. */
export type Delivery = 'unsent' | 'refused' | 'sent';

export interface InterruptData extends BaseEntryData {
  kind: 'interrupt';
  interrupt: Interrupt;
  status: 'open' | 'resolved' | 'cancelled';
  payload?: unknown;
  delivery: Delivery;
}

/** A question that the server stopped its run to ask. */
export class InterruptEntry extends BaseEntry {
  readonly kind = 'interrupt';
  #answer?: InterruptAnswer;
  #heldAnswer?: InterruptAnswer;
  #delivery: Delivery = 'unsent';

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

  get delivery(): Delivery {
    return this.#delivery;
  }

  /** Whether the server can be told that the question will not be answered. */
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

  toData(): InterruptData {
    const { kind, interrupt, status, payload, delivery } = this;
    return defined({ kind, ...this.baseData, interrupt, status, payload, delivery });
  }

  load(data: InterruptData): void {
    const { status, payload } = data;
    this.loadBaseData(data);
    this.setAnswer(status === 'open' ? undefined : defined({ status, payload }));
    this.setDelivery(data.delivery);
  }
}

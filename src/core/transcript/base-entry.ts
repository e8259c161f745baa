import type { Message } from '../../protocol/types.js';
import { type JsonObject, reuseUnchanged } from '../../util/json.js';
import { Observable } from '../../util/observable.js';

/** A message's fields other than its content and its calls. */
export interface Envelope {
  id: string;
  /** An interrupt or a sub-agent is not a message, but it has a place among them. */
  role: Exclude<Message['role'], 'tool'> | 'interrupt' | 'subagent';
  name?: string;
  metadata?: JsonObject;
  encryptedValue?: string;
  subagentRunId?: string;
}

/** `delta` means that the entry only grew while it streamed. Any other change is an `update`. */
export type EntryChange = 'delta' | 'update';

/** What every kind of entry has, as plain data. */
export interface BaseEntryData {
  message: Envelope;
  displayOnly: boolean;
  cardState?: unknown;
}

/** One item of a turn: a text, a tool call, an activity or an interrupt. It notifies only its own listeners. */
export abstract class BaseEntry extends Observable<EntryChange> {
  #envelope: Envelope;
  #displayOnly = false;
  #cardState: unknown;
  #owner?: (entry: this, change: EntryChange) => void;

  /** `key` names the entry for life, whereas the id of its message may change. */
  constructor(
    readonly key: string,
    envelope: Envelope,
  ) {
    super();
    this.#envelope = envelope;
  }

  /** The message that the entry is part of. Several entries may belong to one message. */
  get envelope(): Envelope {
    return this.#envelope;
  }

  /** True if a snapshot left the entry out. It is still shown, but never sent or run. */
  get displayOnly(): boolean {
    return this.#displayOnly;
  }

  /** What the entry's card asked to have kept. It is never sent to the agent. */
  get cardState(): unknown {
    return this.#cardState;
  }

  /** Tells `owner` of every change, ahead of any listener. A transcript's many entries share one such function. */
  reportTo(owner: (entry: this, change: EntryChange) => void): void {
    this.#owner = owner;
  }

  override notify(change: EntryChange): void {
    this.#owner?.(this, change);
    super.notify(change);
  }

  /** Changes the given fields of the envelope, and keeps the others. */
  updateEnvelope(fields: Partial<Envelope>): void {
    const envelope = reuseUnchanged(this.#envelope, { ...this.#envelope, ...fields });
    if (envelope === this.#envelope) return;
    this.#envelope = envelope;
    this.notify('update');
  }

  /** Some servers put metadata on every delta, so adding it counts as a delta too. */
  addMetadata(metadata: JsonObject): void {
    this.#envelope = { ...this.#envelope, metadata: { ...this.#envelope.metadata, ...metadata } };
    this.notify('delta');
  }

  setDisplayOnly(displayOnly: boolean): void {
    if (displayOnly === this.#displayOnly) return;
    this.#displayOnly = displayOnly;
    this.notify('update');
  }

  setCardState(value: unknown): void {
    const cardState = reuseUnchanged(this.#cardState, value);
    if (cardState === this.#cardState) return;
    this.#cardState = cardState;
    this.notify('update');
  }

  protected get baseData(): BaseEntryData {
    return { message: this.#envelope, displayOnly: this.#displayOnly, cardState: this.#cardState };
  }

  protected loadBaseData({ message, displayOnly, cardState }: BaseEntryData): void {
    this.updateEnvelope(message);
    this.setDisplayOnly(!!displayOnly);
    this.setCardState(cardState);
  }
}

import { freeId } from '../../util/ids.js';
import type { JsonObject } from '../../util/json.js';
import type { Problem } from '../../protocol/problems.js';
import type { Message } from '../../protocol/types.js';
import { Observable } from '../../util/observable.js';
import type { MessageContent } from '../props.js';
import type { Draft } from '../view-model/types.js';
import type { Envelope } from './base-entry.js';
import { type Entry, type InterruptEntry, isUserMessage, textOf } from './entries.js';
import { toMessages, withGrown } from './history.js';
import { ToolCall } from './tool-call.js';

/** Where the exchange with the agent stands: what a reload or another tab needs in order to carry on. */
export interface Progress {
  /** A request was posted, and its end has not been seen. */
  inFlight: boolean;
  /** The agent has answers to hear. */
  followUpDue: boolean;
  /** Ids of messages that an edit removed, until a run has told the server. */
  dropped: string[];
  /** Why the last run failed. */
  failure?: Problem;
}

/** `delta` is an entry that only grew; `entry` is any other change to one; `entries` is a change to the list. */
export type ThreadChange =
  { type: 'delta' | 'entry'; entry: Entry } | { type: 'entries' | 'state' | 'draft' | 'progress' };

export interface ThreadSummary {
  id: string;
  /** The start of the first message. */
  title: string;
  /** Milliseconds since 1970. */
  updatedAt: number;
}

/** One conversation's data: entries in the order in which they are shown. Messages are derived from them. */
export class Thread extends Observable<ThreadChange> {
  updatedAt = Date.now();
  /** The host has replaced the history, so what storage holds of it is out of date. */
  replaced = false;
  /** Answered calls that a snapshot took away. Should the server bring one back, it is not run again. */
  readonly forgotten = new Map<string, ToolCall>();

  #entries: Entry[] = [];
  readonly #byKey = new Map<string, Entry>();
  /** Rebuilt on need, after anything that may have changed a message's id. */
  #byMessage?: Map<string, Entry[]>;
  #messages: Message[] = [];
  /** The entries that have only grown since `messages` was read. After any other change there is no such set. */
  #grown?: Set<Entry>;
  #state: JsonObject = {};
  #draft: Draft = { text: '', attachments: [] };
  #queued: readonly MessageContent[] = [];
  #progress: Progress = { inFlight: false, followUpDue: false, dropped: [] };
  /** During a replay: the entries that it has not reached yet, and where its next new entry belongs. */
  #replay?: { ahead: Set<Entry>; cursor: number };

  constructor(public id: string) {
    super();
  }

  /** The array is changed in place when an entry is added. */
  get entries(): readonly Entry[] {
    return this.#entries;
  }

  get calls(): ToolCall[] {
    return this.#entries.filter((entry) => entry.kind === 'call');
  }

  /** The interrupts that the server is still waiting to hear about, answered or not. */
  get interrupts(): InterruptEntry[] {
    return this.#entries
      .filter((entry) => entry.kind === 'interrupt')
      .filter((entry) => entry.delivery !== 'sent');
  }

  /** Whether a person has something to answer. */
  get waiting(): boolean {
    return this.#entries.some((entry) =>
      entry.kind === 'call'
        ? entry.phase === 'asking'
        : entry.kind === 'interrupt' && entry.status === 'open',
    );
  }

  /** Everything that is shown. A message that has not changed is the same object as before. */
  get messages(): Message[] {
    let messages = this.#grown && this.#messages;
    for (const { envelope } of this.#grown ?? []) messages &&= withGrown(messages, this.partsOf(envelope.id));
    this.#grown = new Set();
    return (this.#messages = messages ?? toMessages(this.#entries, this.#messages));
  }

  get summary(): ThreadSummary {
    const first = this.#entries.find(isUserMessage) ?? this.#entries.find((entry) => entry.kind === 'text');
    const title = textOf(first?.content ?? '')
      .trim()
      .slice(0, 400)
      .replace(/\s+/g, ' ');
    return { id: this.id, title: [...title].slice(0, 80).join(''), updatedAt: this.updatedAt };
  }

  get state(): JsonObject {
    return this.#state;
  }

  set state(state: JsonObject) {
    if (state === this.#state) return;
    this.#state = state;
    this.notify({ type: 'state' });
  }

  get draft(): Draft {
    return this.#draft;
  }

  set draft(draft: Draft) {
    this.#draft = draft;
    this.notify({ type: 'draft' });
  }

  /** The messages that wait for their turn. They are stored as part of the draft, so a reload gives them back. */
  get queued(): readonly MessageContent[] {
    return this.#queued;
  }

  set queued(queued: readonly MessageContent[]) {
    this.#queued = queued;
    this.notify({ type: 'draft' });
  }

  get progress(): Readonly<Progress> {
    return this.#progress;
  }

  setProgress(fields: Partial<Progress>): void {
    this.#progress = { ...this.#progress, ...fields };
    this.notify({ type: 'progress' });
    if (fields.inFlight) this.wakeInterrupted();
  }

  /** The card of an interrupted call also shows whether the chat is at work. */
  wakeInterrupted(): void {
    for (const call of this.calls) if (call.phase === 'interrupted') call.notify(undefined);
  }

  get(key: string): Entry | undefined {
    return this.#byKey.get(key);
  }

  call(id: string): ToolCall | undefined {
    return this.#byKey.get(`call:${id}`) as ToolCall | undefined;
  }

  /** The entries of the message with this id, in the order in which they arrived. */
  partsOf(messageId: string): readonly Entry[] {
    if (!this.#byMessage) {
      this.#byMessage = new Map();
      for (const entry of this.#entries) this.#index(entry);
    }
    return this.#byMessage.get(messageId) ?? [];
  }

  /** Makes an entry, not yet in the list. Its key follows from its message, so every tab gives it the same. */
  create<T extends Entry>(
    Kind: new (key: string, envelope: Envelope) => T,
    envelope: Envelope,
    key?: string,
  ): T {
    const entry = new Kind(
      key ?? freeId(`${envelope.role}:${envelope.id}`, (id) => this.#byKey.has(id)),
      envelope,
    );
    let messageId = envelope.id;
    this.#byKey.set(entry.key, entry);
    entry.subscribe((delta) => {
      if (messageId !== (messageId = entry.envelope.id)) this.#byMessage = undefined;
      if (delta === undefined) this.#grown = undefined;
      else this.#grown?.add(entry);
      this.notify({ type: delta === undefined ? 'entry' : 'delta', entry });
    });
    return entry;
  }

  createCall(id: string, name: string, envelope: Envelope): ToolCall {
    return Object.assign(this.create(ToolCall, envelope, `call:${id}`), { id, name });
  }

  /** Appends an entry; during a replay, puts it where the replay has got to. */
  add<T extends Entry>(entry: T): T {
    this.#entries.splice(this.#replay ? this.#replay.cursor++ : this.#entries.length, 0, entry);
    this.#index(entry);
    this.#listChanged();
    return entry;
  }

  /** Replaces the list. What is not in the new one is forgotten. */
  arrange(entries: Entry[]): void {
    if (entries.length === this.#entries.length && entries.every((entry, i) => entry === this.#entries[i]))
      return;
    this.#entries = entries;
    this.#byMessage = undefined;
    this.#byKey.clear();
    for (const entry of entries) this.#byKey.set(entry.key, entry);
    if (this.#replay) this.#replay.cursor = entries.findLastIndex((entry) => !this.isAhead(entry)) + 1;
    this.#listChanged();
  }

  remove(unwanted: (entry: Entry) => boolean): void {
    this.arrange(this.#entries.filter((entry) => !unwanted(entry)));
  }

  /** A replay is written over what is already there, so that nothing flashes and nothing only stored is lost. */
  startReplay(): void {
    this.#replay = { ahead: new Set(this.#entries), cursor: 0 };
  }

  endReplay(): void {
    this.#replay = undefined;
  }

  /** Whether an entry was there before the replay, which has not come to it yet. */
  isAhead(entry: Entry): boolean {
    return !!this.#replay?.ahead.has(entry);
  }

  /** Notes that the replay has come to an entry. */
  reach(entry: Entry): void {
    const replay = this.#replay;
    if (replay?.ahead.delete(entry))
      replay.cursor = this.#entries.indexOf(entry, replay.cursor) + 1 || replay.cursor;
  }

  #index(entry: Entry): void {
    const parts = this.#byMessage?.get(entry.envelope.id);
    if (parts) parts.push(entry);
    else this.#byMessage?.set(entry.envelope.id, [entry]);
  }

  #listChanged(): void {
    this.#grown = undefined;
    this.notify({ type: 'entries' });
  }
}

import type { Interrupt, Message } from '../../protocol/types.js';
import { freeId } from '../../util/ids.js';
import { deepEqual, defined } from '../../util/json.js';
import { Observable } from '../../util/observable.js';
import { shallowEqual } from '../../util/shallow-equal.js';
import { ToolCall } from '../tool-calls/tool-call.js';
import { Activity } from './activity.js';
import type { EntryChange, Envelope } from './base-entry.js';
import { type Entry, type EntryData, entryFromData } from './entries.js';
import { InterruptEntry } from './interrupt-entry.js';
import { MessageCache } from './message-cache.js';
import { PathIndex } from './path-index.js';
import { SubagentEntry, subagentEntryId } from './subagent-entry.js';
import { TextEntry } from './text-entry.js';
import { type TurnDetails, type TurnNode, type TurnOutline, TurnTree } from './turn-tree.js';

/** Starts the id of a reply that was asked for again. */
export const REPLY_PREFIX = 'reply:';
/** So much of a random id is enough to tell two branches apart. */
const KEY_SCOPE_LENGTH = 8;

export type TranscriptChange =
  /** One entry grew, changed in another way, or was added at the end of the path. */
  | { type: EntryChange | 'append'; entry: Entry; turn: TurnNode }
  /** The details of one turn changed. */
  | { type: 'turn'; turn: TurnNode }
  /** The tree or its selected path changed. `removed` are the entries that are no longer anywhere in it. */
  | { type: 'tree'; removed: Entry[] };

/**
 * All that was said in a thread: a tree of turns, of which one path is selected. Only that path is shown and
 * sent, and the look-ups here are about it unless they say otherwise.
 */
export class Transcript extends Observable<TranscriptChange> {
  readonly #tree = new TurnTree();
  /** Every entry in the tree, and those that were created for it but are not placed yet. */
  readonly #byKey = new Map<string, Entry>();
  /** Answered calls that a snapshot took away. If the server brings one back, it must not run again. */
  readonly #evictedCalls = new Map<string, ToolCall>();
  readonly #messages = new MessageCache();
  #index = new PathIndex();

  get turns(): readonly TurnNode[] {
    return this.#tree.path;
  }

  /** The entries of all the turns. The array grows in place when one is appended. */
  get entries(): readonly Entry[] {
    return this.#index.entries;
  }

  get isEmpty(): boolean {
    return !this.turns.length;
  }

  /** The path as AG-UI messages. A message that has not changed is the same object as before. */
  get messages(): Message[] {
    return this.#messages.read(this.#index);
  }

  /** The calls that have no result. */
  get openCalls(): ToolCall[] {
    return [...this.#index.openCalls];
  }

  /** The interrupts that the server has yet to hear about, answered or not. */
  get pendingInterrupts(): InterruptEntry[] {
    return this.#index.interrupts.filter((entry) => entry.delivery !== 'sent');
  }

  /** Whether a person has something to answer. */
  get hasOpenQuestion(): boolean {
    for (const call of this.#index.openCalls)
      if (call.state === 'asking' || call.state === 'awaitingApproval') return true;
    return this.#index.interrupts.some((entry) => entry.status === 'open');
  }

  isOnPath(entry: Entry): boolean {
    return this.#index.has(entry);
  }

  /** The entries of the message with this id, in their order. */
  entriesOf(messageId: string): readonly Entry[] {
    return this.#index.entriesOf(messageId);
  }

  call(id: string): ToolCall | undefined {
    return this.#index.callsById.get(id);
  }

  evictedCall(id: string): ToolCall | undefined {
    return this.#evictedCalls.get(id);
  }

  /** Finds an entry in any branch. */
  entry(key: string): Entry | undefined {
    return this.#byKey.get(key);
  }

  /** Finds a turn in any branch. */
  turn(id: string): TurnNode | undefined {
    return this.#tree.get(id);
  }

  /** The turn that holds an entry, in any branch. */
  turnOf(entry: Entry): TurnNode | undefined {
    return this.#tree.turnOf(entry);
  }

  /** Every turn of every branch. */
  outline(): TurnOutline[] {
    return this.#tree.outline();
  }

  /** The ids of the selected turns, wherever there is a choice. */
  get selection(): string[] {
    return this.#tree.selection;
  }

  // Each `create…` method makes an entry that has its key, but no place yet. `after` is the user's
  // message that it will follow, if that is not the last one.

  createText(envelope: Envelope, after?: Entry): TextEntry {
    return this.#register(new TextEntry(this.#freeKey(envelope.role, envelope.id, after), envelope));
  }

  createCall(id: string, name: string, envelope: Envelope, after?: Entry): ToolCall {
    return this.#register(new ToolCall(this.#freeKey('call', id, after), envelope, id, name));
  }

  createActivity(envelope: Envelope, after?: Entry): Activity {
    return this.#register(new Activity(this.#freeKey('activity', envelope.id, after), envelope));
  }

  createInterrupt(interrupt: Interrupt): InterruptEntry {
    const { id, subagentRunId } = interrupt;
    const envelope = defined<Envelope>({ id: `interrupt:${id}`, role: 'interrupt', subagentRunId });
    return this.#register(new InterruptEntry(this.#freeKey('interrupt', envelope.id), envelope, interrupt));
  }

  /** `parentRunId` names the sub-agent that started this one. */
  createSubagent(runId: string, parentRunId: string | undefined): SubagentEntry {
    const envelope = defined<Envelope>({
      id: subagentEntryId(runId),
      role: 'subagent',
      subagentRunId: parentRunId,
    });
    return this.#register(new SubagentEntry(this.#freeKey('subagent', runId), envelope, runId));
  }

  /** The entry gets `key` if that is free, and otherwise a key that is derived from it. */
  createFromData(key: string, data: EntryData): Entry {
    const freeKey = freeId(key, (candidate) => this.#byKey.has(candidate));
    return this.#register(entryFromData(freeKey, data));
  }

  /** Adds an entry at the end of the path. `createdAt` is kept if the entry begins a turn. */
  append<T extends Entry>(entry: T, createdAt?: number): T {
    const turn = this.#tree.append(entry, defined({ createdAt }));
    this.#byKey.set(entry.key, entry);
    this.#index.add(entry);
    this.#messages.invalidate();
    this.notify({ type: 'append', entry, turn });
    return entry;
  }

  /** Makes these entries the path. What was on the path and is not among them is removed. */
  replacePath(entries: readonly Entry[]): void {
    if (shallowEqual(entries, this.entries)) return;
    this.#changeTree(() => this.#tree.replacePath(entries));
  }

  removeEntries(isUnwanted: (entry: Entry) => boolean): void {
    this.replacePath(this.entries.filter((entry) => !isUnwanted(entry)));
  }

  /** Adds a turn beside another, and selects it. The other turn keeps all that followed it. */
  addAlternative(beside: TurnNode, id: string, entries: Entry[], details: TurnDetails): void {
    this.#changeTree(() => this.#tree.addAlternative(beside, id, entries, details));
  }

  appendEmptyReply(id: string): void {
    this.#changeTree(() => this.#tree.appendEmptyReply(id));
  }

  selectTurn(turn: TurnNode): void {
    this.selectTurns([turn.id]);
  }

  selectTurns(ids: readonly string[]): void {
    this.#changeTree(() => this.#tree.select(ids));
  }

  /** Removes a turn and all that follows it. */
  removeTurn(turn: TurnNode): void {
    this.#changeTree(() => this.#tree.remove(turn));
  }

  /** Replaces the whole tree. See `TurnTree.load`. */
  load(outline: readonly TurnOutline[], preferredTurnIds: readonly string[]): void {
    this.#changeTree(() => this.#tree.load(outline, preferredTurnIds));
  }

  /** Changes the given details of a turn. `undefined` clears one. */
  updateTurn(turn: TurnNode, fields: TurnDetails): void {
    const details = defined({ ...turn.details, ...fields });
    if (deepEqual(turn.details, details)) return;
    this.#tree.setDetails(turn, details);
    this.notify({ type: 'turn', turn });
  }

  rememberEvictedCall(call: ToolCall): void {
    this.#evictedCalls.set(call.id, call);
  }

  forgetEvictedCalls(): void {
    this.#evictedCalls.clear();
  }

  /**
   * A key follows from the entry's id, so that every tab and every replay gives the entry the same one. Two devices
   * may get the same id from the agent in different branches, so a reply's key also names where it was asked for.
   */
  #freeKey(prefix: string, id: string, after?: Entry): string {
    const asker = prefix === 'user' ? undefined : (after?.key ?? this.#lastAskingTurn()?.id);
    const key = asker ? `${prefix}:${id}@${asker.slice(-KEY_SCOPE_LENGTH)}` : `${prefix}:${id}`;
    return freeId(key, (candidate) => this.#byKey.has(candidate));
  }

  /** The user's last turn, or the reply after it if that one was regenerated. */
  #lastAskingTurn(): TurnNode | undefined {
    return this.turns.findLast(({ id, role }) => role === 'user' || id.startsWith(REPLY_PREFIX));
  }

  #register<T extends Entry>(entry: T): T {
    this.#byKey.set(entry.key, entry);
    entry.reportTo(this.#entryChanged);
    return entry;
  }

  readonly #entryChanged = (entry: Entry, type: EntryChange): void => {
    const turn = this.#tree.turnOf(entry);
    if (!turn) return;
    if (this.#index.has(entry)) {
      this.#index.update(entry);
      if (type === 'delta') this.#messages.noteDelta(entry);
      else this.#messages.invalidate();
    }
    this.notify({ type, entry, turn });
  };

  #changeTree(change: () => void): void {
    const before = [...this.#tree.entries];
    change();
    this.#byKey.clear();
    for (const entry of this.#tree.entries) this.#byKey.set(entry.key, entry);
    this.#index = new PathIndex(this.turns.flatMap((turn) => turn.entries));
    this.#messages.invalidate();
    this.notify({ type: 'tree', removed: before.filter((entry) => !this.#tree.turnOf(entry)) });
  }
}

// Merges stored turns and entries into a transcript that may have changes of its own. Nothing of either side is
// lost: turns that both added in one place become alternatives.
import { type Entry, loadEntry } from '../transcript/entries.js';
import type { Transcript } from '../transcript/transcript.js';
import type { TurnDetails, TurnOutline } from '../transcript/turn-tree.js';
import { mergeEntry, mergeFields } from './conflicts.js';
import type { Records } from './record-diff.js';
import {
  type EntryRecord,
  isTranscriptKey,
  isTurnKey,
  turnIdOf,
  turnKey,
  type TurnRecord,
} from './records.js';

/** What the store has that this side has not seen. */
export interface Incoming {
  /** The records that the other side changed. */
  changes: Records;
  /** What those records were before. */
  base: Records;
  /** All that the store holds, the changes included. */
  stored: ReadonlyMap<string, unknown>;
  /** Whether this side is working on the thread. */
  isLeading: boolean;
}

type MergedTurn = TurnOutline & { entries: Entry[] };

const detailsOf = ({ role, parent, position, ...details }: Partial<TurnRecord> = {}): TurnDetails => details;

/** Sorts by stored position. What this side has not saved yet goes last, in the order that it had. */
function sortByPosition<T>(items: readonly T[], { stored }: Incoming, keyOf: (item: T) => string): T[] {
  const positionOf = (item: T): number =>
    (stored.get(keyOf(item)) as { position: number } | undefined)?.position ?? Number.MAX_VALUE;
  return [...items].sort((a, b) => positionOf(a) - positionOf(b));
}

function restoreEntry(transcript: Transcript, key: string, record: EntryRecord): Entry {
  const entry = transcript.createFromData(key, record);
  if (entry.kind === 'call') entry.setRestored(true);
  return entry;
}

/** Loads an entry's changed record, and returns the entry. */
function loadEntryRecord(transcript: Transcript, key: string, { changes, base, isLeading }: Incoming): Entry {
  const record = changes.get(key) as EntryRecord;
  const known = transcript.entry(key);
  if (known) {
    loadEntry(known, mergeEntry(base.get(key) as EntryRecord | undefined, known.toData(), record, isLeading));
    return known;
  }
  return restoreEntry(transcript, key, record);
}

/** Whether a record only updates an entry that stays where it is, as those of a streaming reply do. */
function updatesInPlace(transcript: Transcript, key: string, value: unknown): boolean {
  const entry = transcript.entry(key);
  const record = value as EntryRecord | null;
  return !!entry && !!record && transcript.turn(record.turn)?.entries[record.position] === entry;
}

/** The transcript's turns by id, with the changed turn records applied, and no entries yet. */
function mergeTurns(outline: TurnOutline[], { changes, base }: Incoming): Map<string, MergedTurn> {
  const turns = new Map(outline.map((turn) => [turn.id, { ...turn, entries: [] as Entry[] }]));
  for (const [key, value] of changes) {
    if (!isTurnKey(key) || !value) continue;
    const record = value as TurnRecord;
    const id = turnIdOf(key);
    const baseDetails = detailsOf(base.get(key) as TurnRecord | undefined);
    const details = mergeFields(baseDetails, turns.get(id)?.details ?? baseDetails, detailsOf(record));
    turns.set(id, { id, parentId: record.parent, role: record.role, details, entries: [] });
  }
  return turns;
}

/** Removes the turns that the other side removed, unless they still have entries. Their children move up. */
function removeTurns(turns: Map<string, TurnOutline>, changes: Records): void {
  const removed = new Map<string | null, TurnOutline>();
  for (const turn of turns.values()) {
    if (changes.get(turnKey(turn.id)) === null && !turn.entries.length) removed.set(turn.id, turn);
  }
  for (const { id } of removed.values()) turns.delete(id);
  for (const turn of turns.values()) {
    while (removed.has(turn.parentId)) turn.parentId = removed.get(turn.parentId)!.parentId;
  }
}

/** Brings back the stored turns and entries that this side has removed, where the other side has built on them. */
function withRevivedAncestors(transcript: Transcript, incoming: Incoming): Incoming {
  const { stored } = incoming;
  const changes = new Map(incoming.changes);
  const revived = new Set<string>();
  // A map's iterator also visits what is added on the way, so this climbs to the first turn that is still here.
  for (const [key, value] of changes) {
    if (!isTranscriptKey(key) || !value) continue;
    const neededId = isTurnKey(key) ? (value as TurnRecord).parent : (value as EntryRecord).turn;
    if (neededId === null || transcript.turn(neededId) || changes.has(turnKey(neededId))) continue;
    changes.set(turnKey(neededId), stored.get(turnKey(neededId)));
    revived.add(neededId);
  }
  if (!revived.size) return incoming;
  for (const [key, value] of stored) {
    if (isTranscriptKey(key) && revived.has((value as EntryRecord).turn)) changes.set(key, value);
  }
  return { ...incoming, changes };
}

/** Fills an empty transcript with a whole stored thread. With nothing to merge, that takes a fraction of the work. */
export function loadTranscript(
  transcript: Transcript,
  records: ReadonlyMap<string, unknown>,
  preferredTurnIds: readonly string[],
): void {
  const turnRecords: [string, TurnRecord][] = [];
  const entryRecords: [string, EntryRecord][] = [];
  for (const [key, value] of records) {
    if (!isTranscriptKey(key) || !value) continue;
    if (isTurnKey(key)) turnRecords.push([turnIdOf(key), value as TurnRecord]);
    else entryRecords.push([key, value as EntryRecord]);
  }
  for (const list of [turnRecords, entryRecords]) list.sort((a, b) => a[1].position - b[1].position);

  const turns = new Map<string, MergedTurn>();
  for (const [id, record] of turnRecords) {
    turns.set(id, {
      id,
      parentId: record.parent,
      role: record.role,
      details: detailsOf(record),
      entries: [],
    });
  }
  for (const [key, record] of entryRecords) {
    turns.get(record.turn)?.entries.push(restoreEntry(transcript, key, record));
  }
  transcript.load([...turns.values()], preferredTurnIds);
}

/** Where there is a choice of turns, the first in `preferredTurnIds` is selected. */
export function mergeTranscript(
  transcript: Transcript,
  given: Incoming,
  preferredTurnIds: readonly string[],
): void {
  const incoming = withRevivedAncestors(transcript, given);
  const { changes } = incoming;
  const entryChanges = [...changes].filter(([key]) => isTranscriptKey(key) && !isTurnKey(key));
  const changesTree = [...changes.keys()].some((key) => isTurnKey(key) || key === 'selection');
  if (!changesTree && entryChanges.every(([key, value]) => updatesInPlace(transcript, key, value))) {
    for (const [key] of entryChanges) loadEntryRecord(transcript, key, incoming);
    return;
  }

  const outline = transcript.outline();
  const turns = mergeTurns(outline, incoming);
  for (const { id, entries } of outline) {
    for (const entry of entries) if (!changes.has(entry.key)) turns.get(id)!.entries.push(entry);
  }
  for (const [key, value] of entryChanges) {
    const record = value as EntryRecord | null;
    if (record) turns.get(record.turn)?.entries.push(loadEntryRecord(transcript, key, incoming));
  }
  removeTurns(turns, changes);

  for (const turn of turns.values()) turn.entries = sortByPosition(turn.entries, incoming, ({ key }) => key);
  const ordered = sortByPosition([...turns.values()], incoming, ({ id }) => turnKey(id));
  transcript.load(ordered, preferredTurnIds);
}

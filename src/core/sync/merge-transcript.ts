// Merges stored turns and entries into a transcript that may have changes of its own. Nothing of either side is
// lost: turns that both added in one place become alternatives.
import { defined } from '../../util/json.js';
import { type Entry, loadEntry } from '../transcript/entries.js';
import type { Transcript } from '../transcript/transcript.js';
import type { TurnOutline } from '../transcript/turn-tree.js';
import type { Records } from './record-diff.js';
import {
  type EntryRecord,
  isTranscriptKey,
  isTurnKey,
  turnIdOf,
  turnKey,
  type TurnRecord,
} from './records.js';

type Stored = ReadonlyMap<string, unknown>;

/** Sorts by stored position. What this side has not saved yet goes last, in the order that it had. */
function sortByPosition<T>(items: readonly T[], stored: Stored, keyOf: (item: T) => string): T[] {
  const positionOf = (item: T): number =>
    (stored.get(keyOf(item)) as { position: number } | undefined)?.position ?? Number.MAX_VALUE;
  return [...items].sort((a, b) => positionOf(a) - positionOf(b));
}

/** Loads an entry's record, and returns the entry. */
function loadEntryRecord(transcript: Transcript, key: string, record: EntryRecord): Entry {
  const known = transcript.entry(key);
  if (known) {
    loadEntry(known, record);
    return known;
  }
  const entry = transcript.createFromData(key, record);
  if (entry.kind === 'call') entry.setRestored(true);
  return entry;
}

/** Whether a record only updates an entry that stays where it is, which is what a streaming reply sends. */
function updatesInPlace(transcript: Transcript, key: string, value: unknown): boolean {
  const entry = transcript.entry(key);
  const record = value as EntryRecord | null;
  return !!entry && !!record && transcript.turn(record.turn)?.entries[record.position] === entry;
}

/** The transcript's turns by id, with the changed turn records applied, and no entries yet. */
function mergeTurns(
  outline: TurnOutline[],
  changes: Records,
): Map<string, TurnOutline & { entries: Entry[] }> {
  const turns = new Map(outline.map((turn) => [turn.id, { ...turn, entries: [] as Entry[] }]));
  for (const [key, value] of changes) {
    if (!isTurnKey(key) || !value) continue;
    const { role, parent, position: _, ...details } = value as TurnRecord;
    const id = turnIdOf(key);
    turns.set(id, { id, parentId: parent, role, details: defined(details), entries: [] });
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

/**
 * `changes` are the records that the other side changed, and `stored` is all that the store holds, those included.
 * Where there is a choice of turns, the first in `preferredTurnIds` is selected.
 */
export function mergeTranscript(
  transcript: Transcript,
  changes: Records,
  stored: Stored,
  preferredTurnIds: readonly string[],
): void {
  const entryChanges = [...changes].filter(([key]) => isTranscriptKey(key) && !isTurnKey(key));
  const treeKeys = [...changes.keys()].filter((key) => isTurnKey(key) || key === 'selection');
  if (!treeKeys.length && entryChanges.every(([key, value]) => updatesInPlace(transcript, key, value))) {
    for (const [key, value] of entryChanges) loadEntryRecord(transcript, key, value as EntryRecord);
    return;
  }

  const outline = transcript.outline();
  const turns = mergeTurns(outline, changes);
  for (const { id, entries } of outline) {
    for (const entry of entries) if (!changes.has(entry.key)) turns.get(id)!.entries.push(entry);
  }
  for (const [key, value] of entryChanges) {
    const record = value as EntryRecord | null;
    if (record) turns.get(record.turn)?.entries.push(loadEntryRecord(transcript, key, record));
  }
  removeTurns(turns, changes);

  for (const turn of turns.values()) turn.entries = sortByPosition(turn.entries, stored, ({ key }) => key);
  const ordered = sortByPosition([...turns.values()], stored, ({ id }) => turnKey(id));
  transcript.load(ordered, preferredTurnIds);
}

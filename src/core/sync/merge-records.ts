import { deepEqual, type JsonObject } from '../../util/json.js';
import { contentOf } from '../content.js';
import type { RunData } from '../threads/run-state.js';
import type { Thread } from '../threads/thread.js';
import type { Draft } from '../view-model/types.js';
import { mergeTranscript } from './merge-transcript.js';
import type { RecordDiff, Records } from './record-diff.js';
import { isTranscriptKey, isTurnKey, type MetaRecord, turnKey } from './records.js';

function loadDraft({ draft }: Thread, stored: Draft): void {
  // A chat that comes back into the page still has the draft that it stored.
  const { text, attachments } = draft.value;
  const isInComposer = text.includes(stored.text) && attachments.length >= stored.attachments.length;
  if (!isInComposer) draft.restore([contentOf(stored)]);
}

/** The turns to select. This side's path stays selected if it has turns that the store has not seen. */
function preferredTurnIds({ transcript }: Thread, changes: Records, stored: RecordDiff['stored']): string[] {
  const own = transcript.turns.map(({ id }) => id);
  const others = (changes.get('selection') ?? []) as string[];
  const hasUnsavedTurn = own.some((id) => !stored.has(turnKey(id)) && !changes.has(turnKey(id)));
  return hasUnsavedTurn ? [...own, ...others] : [...others, ...own];
}

/** Messages that were written before the stored thread was loaded continue it. They are not an alternative to it. */
function mergeFirstLoad({ transcript }: Thread, changes: Records, stored: RecordDiff['stored']): void {
  const [first] = transcript.entries;
  const isUnrelated = first && !changes.has(first.key) && [...changes.keys()].some(isTurnKey);
  const ownEntries = isUnrelated ? [...transcript.entries] : [];
  if (isUnrelated) transcript.replacePath([]);

  const preferred = [
    ...transcript.turns.map(({ id }) => id),
    ...((stored.get('selection') ?? []) as string[]),
  ];
  mergeTranscript(transcript, changes, stored, preferred);
  for (const entry of ownEntries) if (!transcript.entry(entry.key)) transcript.append(entry);
}

/**
 * Takes valid records from the store into a thread. Returns whether the transcript or the run state changed,
 * which the run loop has to know.
 */
export function mergeRecords(
  thread: Thread,
  diff: RecordDiff,
  records: Records,
  isFirstLoad: boolean,
): boolean {
  const changes: Records = new Map();
  for (const [key, value] of records) {
    // Another tab's typing stays in that tab's composer.
    if (key === 'draft' && !isFirstLoad) continue;
    if (!deepEqual(diff.stored.get(key) ?? null, value)) changes.set(key, value);
  }
  diff.markStored(changes);

  if (changes.has('meta') && !(isFirstLoad && thread.run.inFlight)) {
    thread.setUpdatedAt((changes.get('meta') as MetaRecord).updatedAt);
  }
  if (changes.has('draft')) loadDraft(thread, changes.get('draft') as Draft);
  if (changes.has('state')) thread.setState(changes.get('state') as JsonObject);

  const changesTranscript = [...changes.keys()].some((key) => isTranscriptKey(key) || key === 'selection');
  if (thread.historyReplaced) {
    // The host's history wins, so the next save overwrites what is stored.
    diff.markAllDirty();
  } else {
    if (changes.has('progress')) thread.run.load(changes.get('progress') as RunData);
    if (changesTranscript && isFirstLoad) mergeFirstLoad(thread, changes, diff.stored);
    else if (changesTranscript) {
      mergeTranscript(
        thread.transcript,
        changes,
        diff.stored,
        preferredTurnIds(thread, changes, diff.stored),
      );
    }
  }
  return changesTranscript || changes.has('progress');
}

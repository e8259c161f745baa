import { deepEqual, type JsonObject } from '../../util/json.js';
import { contentOf, textOf } from '../content.js';
import type { RunData } from '../threads/run-state.js';
import type { Thread } from '../threads/thread.js';
import type { Draft } from '../view-model/types.js';
import { isLostAnswer, mergeValue } from './conflicts.js';
import { followStoredAnswers } from './merge-interrupts.js';
import { type Incoming, loadTranscript, mergeTranscript } from './merge-transcript.js';
import type { RecordDiff, Records } from './record-diff.js';
import { type EntryRecord, isTranscriptKey, isTurnKey, type MetaRecord, turnKey } from './records.js';

/**
 * `changed` means that the transcript or the run state did, which the run loop has to know. `overtaken` also
 * means that the other side had answered what this side has just answered.
 */
export type MergeOutcome = 'unchanged' | 'changed' | 'overtaken' | 'deleted';

export interface MergeOptions {
  isFirstLoad: boolean;
  isLeading: boolean;
  /** Whether to show the branch that the other side selected, as a second tab does. */
  followSelection: boolean;
  /** This side has done nothing but take a stored run for lost. If that run has gone on, the guess is dropped. */
  isGuess?: boolean;
}

/** The stored draft is read once, when the thread opens. After that, what is typed elsewhere stays there. */
function mergeDraft({ draft }: Thread, { changes }: Incoming, stored: Draft, isFirstLoad: boolean): void {
  if (!changes.has('draft') && !changes.has('attachments')) return;
  if (isFirstLoad) {
    // A thread that stayed in memory still has what it stored, and perhaps a file that has become ready since.
    const { text, attachments } = draft.valueWithQueue;
    const hasFile = (file: unknown): boolean => attachments.some((own) => deepEqual(own, file));
    if (text !== stored.text || !stored.attachments.every(hasFile)) draft.restore([contentOf(stored)]);
    return;
  }
  // Two tabs may have opened the thread with the same draft. When one sends it, the other must not keep it.
  const text = draft.value.text.trim();
  const sendsDraft = (value: unknown): boolean => {
    const record = value as EntryRecord | null;
    return record?.kind === 'text' && record.message.role === 'user' && textOf(record.content) === text;
  };
  if (text && [...changes.values()].some(sendsDraft)) draft.clear();
}

function hasLostAnswer({ transcript }: Thread, { changes, base }: Incoming): boolean {
  if (transcript.isEmpty) return false;
  return [...changes].some(([key, stored]) => {
    const own = transcript.entry(key)?.toData();
    return (
      !!own && !!stored && isLostAnswer(base.get(key) as EntryRecord | undefined, own, stored as EntryRecord)
    );
  });
}

/** A side that is working on the thread keeps its own run state, unless the other has answered in its place. */
function mergeRunState(thread: Thread, incoming: Incoming, lostAnswer: boolean): void {
  const { run } = thread;
  const stored = incoming.stored.get('progress') as RunData;
  if (run.inFlight && incoming.isLeading) return;
  if (lostAnswer) {
    run.load(stored);
  } else if (incoming.changes.has('progress')) {
    const base = incoming.base.get('progress') as RunData;
    run.load({ ...stored, followUpDue: mergeValue(base.followUpDue, run.followUpDue, stored.followUpDue) });
  }
}

/** This side's path stays selected if it has turns that the store has not seen. */
function preferredTurnIds({ transcript }: Thread, incoming: Incoming, options: MergeOptions): string[] {
  const own = transcript.turns.map(({ id }) => id);
  const others = incoming.stored.get('selection') as string[];
  const hasUnsavedTurn = own.some(
    (id) => !incoming.stored.has(turnKey(id)) && !incoming.changes.has(turnKey(id)),
  );
  const follows = options.followSelection && incoming.changes.has('selection');
  if (follows && !hasUnsavedTurn && !options.isLeading) return [...others, ...own];
  return [...own, ...transcript.selection, ...others];
}

/** Messages that were written before the stored thread was loaded continue it. They are not an alternative to it. */
function mergeEntries(thread: Thread, diff: RecordDiff, incoming: Incoming, options: MergeOptions): void {
  const { transcript } = thread;
  if (options.isFirstLoad && transcript.isEmpty) {
    loadTranscript(transcript, incoming.changes, preferredTurnIds(thread, incoming, options));
    diff.markTranscriptSaved();
    return;
  }
  const [first] = transcript.entries;
  const { changes } = incoming;
  const continuesStored =
    options.isFirstLoad && first && !changes.has(first.key) && [...changes.keys()].some(isTurnKey);
  const ownEntries = continuesStored ? [...transcript.entries] : [];
  if (continuesStored) transcript.replacePath([]);
  mergeTranscript(transcript, incoming, preferredTurnIds(thread, incoming, options));
  for (const entry of ownEntries) if (!transcript.entry(entry.key)) transcript.append(entry);
}

/** Makes the transcript and the run state what the store has. A merge would keep a call failed that never did. */
function dropGuess(thread: Thread, diff: RecordDiff, incoming: Incoming, options: MergeOptions): void {
  const { transcript, run } = thread;
  const preferred = preferredTurnIds(thread, incoming, options);
  run.load(incoming.stored.get('progress') as RunData);
  transcript.load([], []);
  loadTranscript(transcript, incoming.stored, preferred);
  diff.markTranscriptSaved();
}

function mergeDetails(thread: Thread, { changes, base }: Incoming, { isFirstLoad }: MergeOptions): void {
  const meta = changes.get('meta') as MetaRecord | undefined;
  if (meta && !thread.run.inFlight) thread.setUpdatedAt(meta.updatedAt);
  if (changes.has('title'))
    thread.rename(mergeValue(base.get('title'), thread.title, changes.get('title')) as string);
  if (changes.has('grants')) thread.grants.load(changes.get('grants') as string[]);
  if (changes.has('state')) {
    // A state that the host set before the thread was loaded is only its starting point.
    const own = isFirstLoad ? base.get('state') : thread.state;
    thread.setState(mergeValue(base.get('state'), own, changes.get('state')) as JsonObject);
  }
}

/** Takes valid records from the store into a thread. */
export function mergeRecords(
  thread: Thread,
  diff: RecordDiff,
  records: Records,
  options: MergeOptions,
): MergeOutcome {
  const changes: Records = new Map();
  const base: Records = new Map();
  for (const [key, value] of records) {
    const known = diff.stored.get(key);
    if (deepEqual(known ?? null, value)) continue;
    changes.set(key, value);
    if (known !== undefined) base.set(key, known);
  }
  diff.markStored(changes);
  if (options.isFirstLoad) diff.claimDraft();
  const incoming = { changes, base, stored: diff.stored, isLeading: options.isLeading };

  mergeDetails(thread, incoming, options);
  mergeDraft(thread, incoming, diff.storedDraft, options.isFirstLoad);
  const changesTranscript = [...changes.keys()].some((key) => isTranscriptKey(key) || key === 'selection');
  const hasNews = changesTranscript || changes.has('progress');
  if (options.isGuess && hasNews) {
    dropGuess(thread, diff, incoming, options);
    return 'changed';
  }

  const lostAnswer = hasLostAnswer(thread, incoming);
  if (thread.historyReplaced && options.isFirstLoad) {
    // The host gave the history before the thread was loaded, so the next save overwrites what is stored.
    diff.markAllDirty();
  } else {
    followStoredAnswers(thread, incoming);
    mergeRunState(thread, incoming, lostAnswer);
    if (changesTranscript) mergeEntries(thread, diff, incoming, options);
  }
  if (lostAnswer) return 'overtaken';
  return hasNews ? 'changed' : 'unchanged';
}

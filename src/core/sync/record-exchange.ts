import { deepEqual } from '../../util/json.js';
import type { StoredThread, ThreadUpdate } from '../ports/thread-store.js';
import type { Thread, ThreadChange } from '../threads/thread.js';
import { type MergeOptions, type MergeOutcome, mergeRecords } from './merge-records.js';
import { DEFAULT_RECORDS, RecordDiff, type Records } from './record-diff.js';
import {
  findProblem,
  isTranscriptKey,
  isTurnKey,
  isValidRecord,
  type MetaRecord,
  turnIdOf,
  UnreadableError,
} from './records.js';
import { TextPieces } from './text-pieces.js';

/** Moves records between one thread and a store, and counts the revisions. When to do so is for a sync to decide. */
export class RecordExchange {
  readonly #diff: RecordDiff;
  readonly #pieces = new TextPieces();
  #revision = 0;
  #hasLoaded = false;
  #merging = false;
  /** Writes that failed, but that the store may have applied all the same. */
  #doubtfulWrites: Records[] = [];
  /** A save was refused after a doubtful one, so the store has had the thread, even if it never said so. */
  #wasStored = false;

  constructor(private readonly thread: Thread) {
    this.#diff = new RecordDiff(thread);
  }

  /** The revision that was last loaded or saved. It is 0 while the store has nothing. */
  get revision(): number {
    return this.#revision;
  }

  /** True while the thread is changing because of what the store gave. */
  get merging(): boolean {
    return this.#merging;
  }

  /** The draft's text, if the store has another. */
  get unsavedDraftText(): string | undefined {
    return this.#diff.collectDraft().get('draft') as string | undefined;
  }

  /** What the store holds under a key, as far as this side knows. */
  storedRecord(key: string): unknown {
    return this.#diff.stored.get(key);
  }

  note(change: ThreadChange): void {
    this.#diff.note(change);
  }

  /**
   * Writes what has changed, or with `draftOnly` just the draft. Resolves to `conflict` if the store has
   * a revision that this side has not seen.
   */
  async push(
    save: (update: ThreadUpdate) => Promise<boolean>,
    { draftOnly = false } = {},
  ): Promise<'saved' | 'unchanged' | 'conflict'> {
    const changes = draftOnly ? this.#diff.collectDraft() : this.#diff.collect();
    if (!changes.size) return 'unchanged';

    const revision = this.#revision + 1;
    const written = this.#pieces.split(changes);
    let saved = false;
    try {
      saved = await save({
        revision,
        title: this.thread.summary.title,
        records: Object.fromEntries(written),
      });
    } catch (error) {
      this.#doubtfulWrites.push(changes);
      throw error;
    } finally {
      if (!saved) this.#diff.markAllDirty();
    }
    if (!saved) {
      this.#wasStored ||= this.#doubtfulWrites.length > 0;
      return 'conflict';
    }
    this.#revision = revision;
    this.#doubtfulWrites = [];
    this.#hasLoaded = true;
    this.#diff.markSaved(changes);
    this.#pieces.markStored(written);
    return 'saved';
  }

  /**
   * Takes in what a store gave: all of the thread, or with `isPartial` the records that changed. If something
   * cannot be read, it takes in the rest and throws an `UnreadableError`.
   */
  merge(
    stored: StoredThread | undefined,
    { isPartial, ...options }: Omit<MergeOptions, 'isFirstLoad'> & { isPartial: boolean },
  ): MergeOutcome {
    const isFirstLoad = !this.#hasLoaded;
    this.#hasLoaded = true;
    if (this.#wasDeleted(stored)) return 'deleted';
    if (!stored || stored.revision === this.#revision) return 'unchanged';

    const records = this.#pieces.join(stored.records, { isPartial });
    const damagedKeys = [...records.keys()].filter((key) => !isValidRecord(key, records.get(key)));
    for (const key of damagedKeys) records.delete(key);
    if (!isPartial) this.#addRemovals(records, stored);
    this.#recogniseOwnWrites(records);
    this.#merging = true;
    try {
      const outcome = mergeRecords(this.thread, this.#diff, records, { ...options, isFirstLoad });
      const problem =
        findProblem(stored.records.meta, damagedKeys[0]) ??
        (isFirstLoad ? this.#findUnplaced(records) : undefined);
      if (problem) throw problem;
      this.#revision = stored.revision;
      return outcome;
    } finally {
      this.#merging = false;
    }
  }

  /** The thread may also have been deleted and then begun again under the same id. */
  #wasDeleted(stored: StoredThread | undefined): boolean {
    if (!stored) return this.#revision > 0 || this.#wasStored;
    if (stored.revision < this.#revision) return true;
    const known = this.#diff.stored.get('meta') as MetaRecord | undefined;
    const meta = stored.records.meta as MetaRecord | undefined;
    return !!known && !!meta && known.creationId !== meta.creationId;
  }

  /** A whole thread says that a record was removed by not having it. */
  #addRemovals(records: Records, stored: StoredThread): void {
    for (const key of this.#diff.stored.keys()) {
      if (isTranscriptKey(key) && !Object.hasOwn(stored.records, key)) records.set(key, null);
    }
    for (const [key, value] of Object.entries(DEFAULT_RECORDS)) {
      if (!Object.hasOwn(stored.records, key)) records.set(key, value);
    }
  }

  /** A record that this side wrote is no news, even though the store never confirmed it. */
  #recogniseOwnWrites(records: Records): void {
    for (const write of this.#doubtfulWrites.splice(0)) {
      const applied = [...write].filter(([key, value]) => deepEqual(records.get(key) ?? null, value));
      this.#diff.markStored(new Map(applied));
    }
  }

  /** A turn or an entry whose parent is missing has no place in the tree. The next save would delete it. */
  #findUnplaced(records: Records): Error | undefined {
    const { transcript, historyReplaced } = this.thread;
    if (historyReplaced) return undefined;
    for (const [key, value] of records) {
      if (!isTranscriptKey(key) || !value) continue;
      const placed = isTurnKey(key) ? transcript.turn(turnIdOf(key)) : transcript.entry(key);
      if (!placed) return UnreadableError.damaged(key);
    }
    return undefined;
  }
}

import type { LocalStore, TabChannel } from '../ports/local-store.js';
import type { StoredThread } from '../ports/thread-store.js';
import type { SharedThread } from '../run/leadership.js';
import type { Thread, ThreadChange } from '../threads/thread.js';
import { mergeRecords } from './merge-records.js';
import { DEFAULT_RECORDS, RecordDiff, type Records } from './record-diff.js';
import {
  damagedRecordError,
  findProblem,
  isTranscriptKey,
  isTurnKey,
  isValidRecord,
  turnIdOf,
} from './records.js';

/** How long changes are gathered before they are saved. */
const SAVE_DELAY_MS = 150;

export interface SyncListener {
  /** Another tab has changed the transcript or the run state. */
  onRemoteChange(): void;
  /** Stop was pressed in another tab. */
  onRemoteStop(): void;
  /** Saving has stopped for good. */
  onFailure(error: unknown): void;
}

/**
 * Keeps one open thread and its records in a store the same. After any failure it writes nothing more, so that
 * what it could not read is never overwritten, and the thread goes on in memory.
 */
export class ThreadSync implements SharedThread {
  readonly #diff: RecordDiff;
  readonly #channel: TabChannel;
  readonly #unsubscribe: () => void;
  readonly #closed = new AbortController();
  #failed = false;
  #hasLoaded = false;
  /** The revision that was last loaded or saved. It is 0 while the store has nothing. */
  #revision = 0;
  /** Loads and saves run one at a time. This is the last one in line. */
  #lastOperation: Promise<unknown> = Promise.resolve();
  #saveTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly store: LocalStore,
    private readonly thread: Thread,
    private readonly listener: SyncListener,
  ) {
    this.#diff = new RecordDiff(thread);
    this.#unsubscribe = thread.subscribe((change) => this.#threadChanged(change));
    this.#channel = store.openChannel(thread.id, {
      onChanged: () => void this.#enqueue(() => this.#pullAndNotify()),
      onStop: () => listener.onRemoteStop(),
      onPageHide: () => void this.#save(),
    });
  }

  async load(): Promise<void> {
    await this.#enqueue(() => this.#pull());
    await this.#save(); // The thread may have begun before `persist` was turned on.
  }

  async lock(signal: AbortSignal): Promise<() => void> {
    const release = this.#failed ? undefined : await this.#channel.lock(signal);
    await this.#enqueue(() => this.#pull());
    // The next tab to lead must find what this one did.
    return () => void this.#save().then(release);
  }

  requestStop(): void {
    this.#channel.post('stop');
  }

  async close(): Promise<boolean> {
    await this.#save();
    this.#closed.abort();
    this.#unsubscribe();
    this.#channel.close();
    return !this.#failed;
  }

  #threadChanged(change: ThreadChange): void {
    this.#diff.note(change);
    // A reload must not find a question open whose answer has already been posted.
    if (change.type === 'run') void this.#save();
    else this.#saveTimer ??= setTimeout(() => void this.#save(), SAVE_DELAY_MS);
  }

  #enqueue(operation: () => Promise<unknown>): Promise<unknown> {
    this.#lastOperation = this.#lastOperation
      .then(() => (this.#failed || this.#closed.signal.aborted ? undefined : operation()))
      .catch((error: unknown) => {
        this.#failed = true;
        this.listener.onFailure(error);
      });
    return this.#lastOperation;
  }

  #save(): Promise<unknown> {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    return this.#enqueue(async () => {
      // If another tab has saved in between, its records are merged first, so that neither side loses any.
      while (!(await this.#push())) await this.#pullAndNotify();
    });
  }

  /** Writes what has changed. Resolves to `false` if the store has a revision that this side has not seen. */
  async #push(): Promise<boolean> {
    const { thread } = this;
    const changes = this.#diff.collect();
    if (changes.size) {
      const { title, updatedAt } = thread.summary;
      const update = { revision: this.#revision + 1, title, records: Object.fromEntries(changes) };
      const saved = await this.store.save(thread.id, update, { updatedAt, empty: thread.transcript.isEmpty });
      if (!saved) {
        this.#diff.markAllDirty();
        return false;
      }
      this.#revision = update.revision;
      this.#diff.markStored(changes);
      this.#channel.post('changed');
    }
    thread.markHistorySaved();
    return true;
  }

  async #pullAndNotify(): Promise<void> {
    const concernsRunLoop = await this.#pull();
    if (concernsRunLoop && !this.#closed.signal.aborted) this.listener.onRemoteChange();
  }

  /** Merges what was saved since the last look. Resolves to whether the run loop has to know. */
  async #pull(): Promise<boolean> {
    const stored = await this.#fetch();
    const isFirstLoad = !this.#hasLoaded;
    this.#hasLoaded = true;
    if ((stored?.revision ?? 0) < this.#revision) {
      this.#revision = 0;
      return mergeRecords(this.thread, this.#diff, this.#deletions(), false);
    }
    if (!stored) return false;

    // What can be read is shown even if something else cannot.
    const valid = new Map(Object.entries(stored.records).filter(([key, value]) => isValidRecord(key, value)));
    const concernsRunLoop = mergeRecords(this.thread, this.#diff, valid, isFirstLoad);
    const problem =
      findProblem(stored.records) ?? (isFirstLoad ? this.#findUnplacedRecord(valid) : undefined);
    if (problem) throw problem;
    this.#revision = stored.revision;
    return concernsRunLoop;
  }

  #fetch(): Promise<StoredThread | undefined> {
    const { id } = this.thread;
    if (this.#revision) return this.store.loadChanges(id, this.#revision);
    return this.store.load(id, { signal: this.#closed.signal });
  }

  /** A turn or an entry whose parent is missing has no place in the tree. The next save would delete it. */
  #findUnplacedRecord(records: Records): Error | undefined {
    const { transcript, historyReplaced } = this.thread;
    if (historyReplaced) return undefined;
    for (const key of records.keys()) {
      if (!isTranscriptKey(key)) continue;
      const placed = isTurnKey(key) ? transcript.turn(turnIdOf(key)) : transcript.entry(key);
      if (!placed) return damagedRecordError(key);
    }
    return undefined;
  }

  /** The records that make the thread as empty as the store's copy is after a deletion. */
  #deletions(): Records {
    const removed = [...this.#diff.stored.keys()].filter(isTranscriptKey).map((key) => [key, null] as const);
    this.#diff.markStored(new Map([['meta', null]]));
    return new Map<string, unknown>([...removed, ...Object.entries(DEFAULT_RECORDS)]);
  }
}

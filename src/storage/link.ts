import type { LinkListener, ThreadLink } from '../core/run/host.js';
import type { Thread } from '../core/thread/thread.js';
import { type Database, recordsOf } from './database.js';
import { faultOf, type RecordRow, type ThreadRow, VERSION } from './format.js';
import { Mirror } from './mirror.js';

/** How long changes are gathered before they are written. */
const WRITE_MS = 150;

/** What tabs tell each other. A change without a thread concerns them all. */
interface Notice {
  type: 'changed' | 'stop';
  threadId?: string;
}

export function tellTabs(name: string, notice: Notice): void {
  const channel = new BroadcastChannel(name);
  channel.postMessage(notice);
  channel.close();
}

/**
 * Keeps one open thread and its records the same. After any failure it writes nothing more, so that
 * what it could not read is never overwritten, and the thread goes on in memory.
 */
export class Link implements ThreadLink {
  healthy = true;
  readonly #mirror: Mirror;
  readonly #channel: BroadcastChannel;
  readonly #closed = new AbortController();
  /** The last revision that the thread has taken in. */
  #revision = 0;
  /** Reads and writes go one at a time. */
  #queue: Promise<unknown> = Promise.resolve();
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly database: Database,
    private readonly thread: Thread,
    private readonly listener: LinkListener,
    private readonly fail: (error: unknown) => void,
    onClose: () => void,
  ) {
    this.#mirror = new Mirror(thread);
    const unwatch = thread.subscribe((change) => {
      this.#mirror.note(change);
      // A reload must not find a question open whose answer has already been posted.
      if (change.type === 'progress') void this.#save();
      else this.#timer ??= setTimeout(() => void this.#save(), WRITE_MS);
    });
    this.#channel = new BroadcastChannel(database.name);
    this.#channel.onmessage = ({ data }: MessageEvent<Notice>) => {
      if ((data.threadId ?? thread.id) !== thread.id) return;
      if (data.type === 'stop') listener.stopIfRunning();
      else void this.#pull().then((concerned) => concerned && !signal.aborted && listener.merged());
    };
    const { signal } = this.#closed;
    addEventListener('pagehide', () => void this.#save(), { signal });
    signal.addEventListener('abort', () => {
      unwatch();
      this.#channel.close();
      onClose();
    });
  }

  async load(): Promise<void> {
    await this.#pull();
    await this.#save(); // The thread may have begun before `persist` was turned on.
  }

  readonly askToStop = (): void => this.#channel.postMessage({ type: 'stop', threadId: this.thread.id });

  async lock(signal: AbortSignal): Promise<() => void> {
    let release = (): void => {};
    await new Promise<void>((granted) => {
      const hold = (): Promise<void> => new Promise((resolve) => ((release = resolve), granted()));
      // Pages served over plain HTTP have no locks. They save all the same, but their tabs do not take turns.
      if (!this.healthy || !isSecureContext) return granted();
      navigator.locks
        .request(`${this.database.name}\n${this.thread.id}`, { signal }, hold)
        .catch(() => granted());
    });
    await this.#pull();
    // The next tab must find what this one did.
    return () => void this.#save().then(release);
  }

  async close(): Promise<boolean> {
    await this.#save();
    this.#closed.abort();
    return this.healthy;
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T | undefined> {
    const result = this.#queue
      .then(() => (this.healthy && !this.#closed.signal.aborted ? task() : undefined))
      .catch((error: unknown) => {
        this.healthy = false;
        this.fail(error);
        return undefined;
      });
    this.#queue = result;
    return result;
  }

  #since(): IDBKeyRange {
    return IDBKeyRange.bound([this.thread.id, this.#revision], [this.thread.id, []], true);
  }

  /** Takes in what was written since the last look, and tells whether the run loop has to know. */
  #pull(): Promise<boolean | undefined> {
    return this.#inTurn(async () => {
      const transaction = this.database.transaction(['threads', 'records']);
      const records = transaction.objectStore('records');
      const [row, rows] = await Promise.all([
        transaction.objectStore('threads').get(this.thread.id),
        // The first look goes by key, since a damaged record may be missing from the index.
        this.#revision
          ? records.index('revision').getAll(this.#since())
          : records.getAll(recordsOf(this.thread.id)),
      ]);
      return this.#takeIn(row, rows);
    });
  }

  #takeIn(row: ThreadRow | undefined, rows: RecordRow[]): boolean {
    const deleted = this.#revision > (row?.revision ?? 0);
    const fault = [...(row ? [row] : []), ...rows].map(faultOf).find(Boolean);
    const concerned = this.#mirror.merge(
      deleted ? this.#mirror.deletions() : rows.filter((each) => !faultOf(each)),
    );
    if (fault) throw fault;
    if (row && !this.#revision) this.thread.updatedAt = row.updatedAt;
    this.#revision = deleted ? 0 : (row?.revision ?? 0);
    return concerned;
  }

  #save(): Promise<unknown> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return this.#inTurn(async () => {
      const { thread } = this;
      const transaction = this.database.transaction(['threads', 'records'], 'readwrite');
      transaction.done.catch(() => {}); // A failure reaches this function through its requests too.
      const threads = transaction.objectStore('threads');
      const records = transaction.objectStore('records');

      // Another tab may have written since. Its records are taken in first, so that neither loses any.
      const row = await threads.get(thread.id);
      if ((row?.revision ?? 0) !== this.#revision) {
        const rows = await records.index('revision').getAll(this.#since());
        if (this.#takeIn(row, rows)) this.listener.merged();
      }

      const changes = this.#mirror.takeChanges();
      if (!changes.size) return;
      const stamp = { version: VERSION, revision: ++this.#revision };
      try {
        for (const [key, value] of changes)
          records.put({ ...stamp, threadId: thread.id, key, value }).catch(() => {});
        threads.put({ ...stamp, ...thread.summary, empty: !thread.entries.length }).catch(() => {});
      } catch (error) {
        transaction.abort(); // All of a write is kept, or none of it.
        throw error;
      }
      await transaction.done;
      this.#channel.postMessage({ type: 'changed', threadId: thread.id });
    });
  }
}

import type { Listing, LocalStore, TabChannel, TabListener } from '../core/ports/local-store.js';
import type {
  ListOptions,
  StoredThread,
  ThreadPage,
  ThreadSummary,
  ThreadUpdate,
} from '../core/ports/thread-store.js';
import { toPlain } from '../util/json.js';
import { listThreads } from './list-threads.js';

interface MemoryThread extends ThreadSummary, Listing {
  revision: number;
  /** Each record, with the revision that last wrote it. A removed one is `null`. */
  records: Map<string, { revision: number; value: unknown }>;
}

/** A store in memory. Conversations that are given the same one behave like tabs of one browser. */
export class MemoryStore implements LocalStore {
  readonly #threads = new Map<string, MemoryThread>();
  readonly #lastThreads = new Map<string, string>();
  /** The thread that each listener has open. */
  readonly #listeners = new Map<TabListener, string>();
  /** By thread: resolves when the last one in line for the lock has released it. */
  readonly #locks = new Map<string, Promise<unknown>>();

  async list(options: ListOptions): Promise<ThreadPage> {
    return listThreads([...this.#threads.values()], options);
  }

  async load(id: string): Promise<StoredThread | undefined> {
    const stored = await this.loadChanges(id, 0);
    if (!stored) return undefined;
    const present = Object.entries(stored.records).filter(([, value]) => value !== null);
    return { revision: stored.revision, records: Object.fromEntries(present) };
  }

  async loadChanges(id: string, revision: number): Promise<StoredThread | undefined> {
    const thread = this.#threads.get(id);
    if (!thread) return undefined;
    const changed = [...thread.records].filter(([, record]) => record.revision > revision);
    const records = Object.fromEntries(changed.map(([key, { value }]) => [key, toPlain(value)]));
    return { revision: thread.revision, records };
  }

  async save(
    id: string,
    { revision, title, records: changes }: ThreadUpdate,
    listing?: Listing,
  ): Promise<boolean> {
    const stored = this.#threads.get(id);
    if ((stored?.revision ?? 0) !== revision - 1) return false;
    const records = stored?.records ?? new Map();
    for (const [key, value] of Object.entries(toPlain(changes))) records.set(key, { revision, value });
    this.#threads.set(id, { id, title, revision, records, updatedAt: Date.now(), empty: false, ...listing });
    return true;
  }

  async delete(id: string): Promise<void> {
    this.#threads.delete(id);
    this.#broadcast(id, 'changed');
  }

  async clear(): Promise<void> {
    this.#lastThreads.clear();
    await Promise.all([...this.#threads.keys()].map((id) => this.delete(id)));
  }

  async getLastThread(agentId: string): Promise<string | undefined> {
    return this.#lastThreads.get(agentId);
  }

  async setLastThread(agentId: string, id: string): Promise<void> {
    this.#lastThreads.set(agentId, id);
  }

  openChannel(id: string, listener: TabListener): TabChannel {
    this.#listeners.set(listener, id);
    return {
      lock: (signal) => this.#lock(id, signal),
      post: (notice) => this.#broadcast(id, notice, listener),
      backUpDraft() {}, // This store goes with its page.
      dropDraftBackup() {},
      close: () => void this.#listeners.delete(listener),
    };
  }

  isOpenInPage(id: string): boolean {
    return [...this.#listeners.values()].includes(id);
  }

  #lock(id: string, signal: AbortSignal): Promise<() => void> {
    return new Promise((granted) => {
      const giveUp = (): void => granted(() => {});
      if (signal.aborted) return giveUp();
      signal.addEventListener('abort', giveUp);
      const hold = (): Promise<void> | undefined =>
        signal.aborted ? undefined : new Promise((release) => granted(release));
      const earlier = this.#locks.get(id) ?? Promise.resolve();
      this.#locks.set(id, earlier.then(hold));
    });
  }

  /** As between real tabs, a notice arrives later, and never comes back to its sender. */
  #broadcast(id: string, notice: 'changed' | 'stop', sender?: TabListener): void {
    void Promise.resolve().then(() => {
      for (const [listener, openId] of this.#listeners) {
        if (listener === sender || openId !== id) continue;
        if (notice === 'stop') listener.onStop();
        else listener.onChanged();
      }
    });
  }
}

import { ChatError, messageOf } from '../../protocol/problems.js';
import type { LocalStore } from '../ports/local-store.js';
import type { ListOptions, ThreadPage, ThreadStore, ThreadSummary } from '../ports/thread-store.js';
import { deleteThread } from '../sync/host-store.js';
import type { SyncListener, SyncOwner, ThreadSync } from '../sync/thread-sync.js';
import type { StorageBackend } from './storage-backend.js';
import type { Thread } from './thread.js';

export interface RepositoryListener {
  /** A thread has begun to fail to be saved, or something could not be deleted. */
  onFailure(message: string, cause: unknown): void;
  /** A thread that was failing is being saved again. */
  onRecovered(): void;
  /** A thread was deleted by another tab or device. */
  onDeleted(thread: Thread): void;
}

/** The threads of one user. They are in a store if there is one, and in memory whenever the store lacks some of them. */
export class ThreadRepository {
  #backend?: StorageBackend;
  #syncs = new WeakMap<Thread, Promise<ThreadSync>>();
  readonly #openedSyncs = new WeakMap<Thread, ThreadSync>();
  /** For each thread that was left: resolves when its last save has been tried. */
  readonly #closing = new WeakMap<Thread, Promise<unknown>>();
  /** The deletions that are under way, by thread id. */
  readonly #deleting = new Map<string, Promise<unknown>>();
  readonly #failing = new WeakSet<Thread>();
  readonly #notLoaded = new WeakSet<Thread>();
  readonly #deleted = new WeakSet<Thread>();
  /** The threads that were left, until the store has all of them. */
  readonly #inMemory = new Map<string, Thread>();
  /** Resolves when the last saves of the threads that were left, and all deletions, have been tried. */
  #pendingWrites: Promise<unknown> = Promise.resolve();

  constructor(
    backend: StorageBackend | undefined,
    private readonly listener: RepositoryListener,
  ) {
    this.#backend = backend;
  }

  get backend(): StorageBackend | undefined {
    return this.#backend;
  }

  /** Keeps the threads that are in memory, but uses another store from now on. */
  moveTo(backend: StorageBackend | undefined, current: Thread): void {
    for (const thread of [current, ...this.#inMemory.values()]) void this.#discardSync(thread);
    this.#syncs = new WeakMap();
    this.#failing.delete(current);
    this.#notLoaded.delete(current);
    this.#backend = backend;
  }

  /** False while the store is failing the thread, and for good once the thread was deleted elsewhere. */
  isSaving(thread: Thread): boolean {
    return !this.#failing.has(thread) && !this.isDeleted(thread);
  }

  isDeleted(thread: Thread): boolean {
    return this.#deleted.has(thread);
  }

  loadFailed(thread: Thread): boolean {
    return this.#notLoaded.has(thread) || !!this.#openedSyncs.get(thread)?.loadFailed;
  }

  /** Notes that a thread could not be loaded because `open` failed. */
  noteLoadFailed(thread: Thread): void {
    this.#notLoaded.add(thread);
  }

  /** Returns the thread with this id if it is in memory, and no longer holds it. */
  checkOut(id: string): Thread | undefined {
    const thread = this.#inMemory.get(id);
    this.#inMemory.delete(id);
    return thread;
  }

  /** Holds a thread that was left in memory. `closed` resolves when its last save has been tried. */
  checkIn(thread: Thread, closed: Promise<unknown>): void {
    if (!this.isDeleted(thread) && !thread.isBlank) this.#inMemory.set(thread.id, thread);
    this.waitForClose(
      thread,
      closed.then(() => this.#evictIfSaved(thread)),
    );
  }

  isInMemory(id: string): boolean {
    return this.#inMemory.has(id);
  }

  /** Returns the threads in memory that have a draft and no message, and no longer holds them. */
  checkOutDraftOnlyThreads(): Thread[] {
    const threads = [...this.#inMemory.values()].filter((thread) => thread.hasOnlyDraft);
    for (const { id } of threads) this.#inMemory.delete(id);
    return threads;
  }

  /** Makes later uses of the store wait for a write. */
  waitFor(write: Promise<unknown>): void {
    this.#pendingWrites = Promise.all([this.#pendingWrites, write]).then(() => {});
  }

  /** The same for the last save of a thread that is being closed. */
  waitForClose(thread: Thread, closed: Promise<unknown>): void {
    this.#closing.set(thread, closed);
    this.waitFor(closed);
  }

  /** Resolves when the thread's last close is over, and any deletion of a thread with its id. */
  whenClosed(thread: Thread): Promise<unknown> {
    return Promise.all([this.#closing.get(thread), this.#deleting.get(thread.id)]);
  }

  /** This browser's store, if that is the one in use, once the pending writes are done. */
  async localStore(): Promise<LocalStore | undefined> {
    if (this.#backend?.kind !== 'local') return undefined;
    const [store] = await Promise.all([this.#backend.store(), this.#pendingWrites]);
    return store;
  }

  /** Begins to sync a thread. Resolves to nothing if there is no store, and rejects if its code cannot be fetched. */
  async open(thread: Thread, listener: SyncListener, isNew: boolean): Promise<ThreadSync | undefined> {
    const backend = this.#backend;
    this.#notLoaded.delete(thread);
    if (!backend || this.isDeleted(thread)) return undefined;
    const creating = this.#syncs.get(thread) ?? this.#createSync(backend, thread, isNew);
    this.#syncs.set(thread, creating);
    const sync = await creating;
    this.#openedSyncs.set(thread, sync);
    await sync.open(listener);
    return sync;
  }

  reportFailure(thread: Thread, error: unknown): void {
    if (this.#failing.has(thread)) return;
    this.#failing.add(thread);
    this.listener.onFailure(`The conversation is not being saved: ${messageOf(error)}`, error);
  }

  /** One page of the threads, newest first. Those that only memory has are on the first. */
  async list(current: Thread, options: ListOptions): Promise<ThreadPage> {
    const wasSaved = this.#isSaved(current);
    const page = await this.#listStored(options);
    const query = options.query?.toLowerCase() ?? '';
    const byId = new Map(page.threads.map((summary) => [summary.id, summary]));
    for (const thread of [...this.#inMemory.values(), current]) {
      if (thread.transcript.isEmpty || this.isDeleted(thread)) continue;
      // Another tab or device may have renamed the open thread.
      const isStoreAhead = thread === current && wasSaved && this.#isSaved(thread);
      const storedTitle = isStoreAhead ? byId.get(thread.id)?.title : undefined;
      const summary = { ...thread.summary, title: storedTitle || thread.summary.title };
      const belongsHere = options.cursor === undefined && summary.title.toLowerCase().includes(query);
      if (belongsHere || byId.has(thread.id)) byId.set(thread.id, summary);
    }
    const threads = [...byId.values()].reverse().sort((a, b) => b.updatedAt - a.updatedAt);
    return { threads, cursor: page.cursor };
  }

  /** Renames a thread that is not open. */
  async rename(id: string, title: string): Promise<void> {
    const thread = this.#inMemory.get(id);
    if (thread) {
      thread.rename(title);
      await this.#openedSyncs.get(thread)?.save();
      return;
    }
    const [store, { renameStored }] = await Promise.all([this.#store(), import('../sync/rename.js')]);
    const renamed = store && (await renameStored(store, id, title));
    if (!renamed) throw new Error(`There is no thread with the id "${id}".`);
  }

  /** Drops a thread with all that is unsaved of it. The store's copy stays. */
  discard(thread: Thread): void {
    this.#deleted.add(thread);
    if (this.#inMemory.get(thread.id) === thread) this.#inMemory.delete(thread.id);
    this.waitFor(this.#discardSync(thread));
  }

  discardAll(current: Thread): void {
    for (const thread of [current, ...this.#inMemory.values()]) this.discard(thread);
  }

  /** Resolves to `false` if the store failed, which has then been reported. */
  async delete(id: string): Promise<boolean> {
    const thread = this.#inMemory.get(id);
    if (thread) this.discard(thread);
    const deletion = this.#deleteStored(this.#backend?.store(), (store) => deleteThread(store, id));
    this.#deleting.set(id, deletion);
    const isDeleted = await deletion;
    if (this.#deleting.get(id) === deletion) this.#deleting.delete(id);
    return isDeleted;
  }

  /** Drops the threads in memory, and empties this browser's store. */
  clear(openLocalStore: (() => Promise<LocalStore>) | undefined): Promise<boolean> {
    for (const thread of this.#inMemory.values()) this.discard(thread);
    // Beside a host's store, this browser's only holds what was stored earlier, and may not even exist.
    const isOptional = this.#backend?.kind === 'host';
    return this.#deleteStored(openLocalStore?.(), (store) =>
      isOptional ? store.clear().catch(() => {}) : store.clear(),
    );
  }

  /** A save that is under way goes first, so that it cannot bring a thread back. */
  #deleteStored<Store>(
    opening: Promise<Store> | undefined,
    remove: (store: Store) => Promise<void>,
  ): Promise<boolean> {
    const deletion = Promise.all([opening, this.#pendingWrites])
      .then(async ([store]) => {
        if (store) await remove(store);
        return true;
      })
      .catch((error: unknown) => {
        this.listener.onFailure(`A stored conversation was not deleted: ${messageOf(error)}`, error);
        return false;
      });
    this.waitFor(deletion);
    return deletion;
  }

  /** A host's store may be slow, and memory has whatever it lacks, so only this browser's is waited for. */
  async #store(): Promise<ThreadStore | undefined> {
    return this.#backend?.kind === 'host' ? this.#backend.store() : this.localStore();
  }

  async #createSync(backend: StorageBackend, thread: Thread, isNew: boolean): Promise<ThreadSync> {
    const owner: SyncOwner = {
      onFailure: (error) => this.reportFailure(thread, error),
      onSaved: () => {
        this.#noteRecovery(thread);
        this.#evictIfSaved(thread);
      },
      onDeleted: () => {
        this.discard(thread);
        this.listener.onDeleted(thread);
      },
    };
    try {
      const sync = await backend.createSync(thread, owner, isNew);
      this.#noteRecovery(thread);
      return sync;
    } catch (error) {
      this.#syncs.delete(thread); // The next `open` tries again.
      throw error;
    }
  }

  #noteRecovery(thread: Thread): void {
    if (this.#failing.delete(thread)) this.listener.onRecovered();
  }

  async #discardSync(thread: Thread): Promise<void> {
    const sync = this.#openedSyncs.get(thread) ?? (await this.#syncs.get(thread)?.catch(() => undefined));
    await sync?.discard();
  }

  #isSaved(thread: Thread): boolean {
    return !!this.#openedSyncs.get(thread)?.isSaved;
  }

  #evictIfSaved(thread: Thread): void {
    const isHeld = this.#inMemory.get(thread.id) === thread;
    if (!thread.files.isEmpty) return; // Its uploads go on, and no store has them.
    // A draft-only thread stays, because the next new thread takes its draft.
    if (isHeld && !thread.hasOnlyDraft && this.#isSaved(thread)) this.#inMemory.delete(thread.id);
  }

  async #listStored(options: ListOptions): Promise<ThreadPage> {
    try {
      const store = await this.#store();
      const page = await store?.list(options);
      if (store && !Array.isArray(page?.threads))
        throw new TypeError('threadStore.list must resolve to { threads }.');
      return { threads: page?.threads.map(toSummary) ?? [], cursor: page?.cursor ?? undefined };
    } catch (error) {
      // Opening the thread has already reported that this browser's store cannot be read.
      if (this.#backend?.kind === 'local') return { threads: [] };
      throw new ChatError(
        'storage-failed',
        `The conversations could not be listed: ${messageOf(error)}`,
        error,
      );
    }
  }
}

/** A database driver or JSON may give the time as a date or a string. */
function toSummary({ id, title, updatedAt }: ThreadSummary): ThreadSummary {
  return { id, title: title ?? '', updatedAt: new Date(updatedAt).getTime() };
}

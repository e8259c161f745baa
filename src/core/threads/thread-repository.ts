import { messageOf } from '../../protocol/problems.js';
import type { LocalStore } from '../ports/local-store.js';
import type { Ports } from '../ports/ports.js';
import type { ThreadSummary } from '../ports/thread-store.js';
import type { SharedThread } from '../run/leadership.js';
import type { SyncListener } from '../sync/thread-sync.js';
import type { Thread } from './thread.js';

export interface OpenOptions extends Omit<SyncListener, 'onFailure'> {
  agentId: string;
  /** Called before loading, with the id of the agent's last thread, unless another chat in this page has that open. */
  offerLastThread(id: string): void;
}

/** The threads of one namespace. They are in the store if `persist` is on, and in memory whenever they are not. */
export class ThreadRepository {
  #namespace: string | undefined;
  /** Threads that the store has failed. It holds less of them than memory does, so they are not synced again. */
  readonly #unsaved = new WeakSet<Thread>();
  readonly #inMemory = new Map<string, Thread>();
  /** Resolves when the threads that were left have been saved. The store is asked nothing before that. */
  #pendingSaves: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly ports: Ports,
    namespace: string | undefined,
    private readonly onFailure: (message: string, cause: unknown) => void,
  ) {
    this.#namespace = namespace;
  }

  /** The value of `persist`, or `undefined` if that is off. */
  get namespace(): string | undefined {
    return this.#namespace;
  }

  /** Keeps the threads in memory, but stores them under another namespace from now on. */
  moveTo(namespace: string | undefined): void {
    this.#namespace = namespace;
  }

  /** Returns the thread with this id if it is in memory, and no longer holds it. */
  checkOut(id: string): Thread | undefined {
    const thread = this.#inMemory.get(id);
    this.#inMemory.delete(id);
    return thread;
  }

  /** Holds a thread that was left in memory, until `saved` says that the store has all of it. */
  checkIn(thread: Thread, saved: Promise<boolean>): void {
    if (!thread.transcript.isEmpty) this.#inMemory.set(thread.id, thread);
    this.waitFor(saved.then((isStored) => isStored && this.#inMemory.delete(thread.id)));
  }

  /** Makes later uses of the store wait for a save. */
  waitFor(save: Promise<unknown>): void {
    this.#pendingSaves = Promise.all([this.#pendingSaves, save]).then(() => {});
  }

  /** Loads a thread from the store and keeps it saved. Returns nothing if the thread is not to be stored. */
  sync(thread: Thread, options: OpenOptions): Promise<SharedThread | undefined> | undefined {
    if (this.#namespace === undefined || !this.isSaving(thread)) return undefined;
    const onFailure = (error: unknown): undefined => {
      if (!this.isSaving(thread)) return;
      this.#unsaved.add(thread);
      this.onFailure(`The conversation is not being saved: ${messageOf(error)}`, error);
    };
    return this.#openSync(thread, options, onFailure).catch(onFailure);
  }

  /** False once the store has failed the thread. */
  isSaving(thread: Thread): boolean {
    return !this.#unsaved.has(thread);
  }

  /** Newest first. */
  async list(current: Thread): Promise<ThreadSummary[]> {
    // Opening the thread has already reported a store that cannot be read.
    const stored = await this.#listStored().catch(() => []);
    const held = [...this.#inMemory.values(), current].filter((thread) => !thread.transcript.isEmpty);
    const summaries = [...stored, ...held.map((thread) => thread.summary)];
    const byId = new Map(summaries.map((summary) => [summary.id, summary]));
    return [...byId.values()].reverse().sort((a, b) => b.updatedAt - a.updatedAt);
  }

  delete(id: string): Promise<void> {
    this.#inMemory.delete(id);
    return this.#deleteStored((store) => store.delete(id));
  }

  clear(): Promise<void> {
    this.#inMemory.clear();
    return this.#deleteStored((store) => store.clear());
  }

  async #openSync(
    thread: Thread,
    options: OpenOptions,
    onFailure: (error: unknown) => void,
  ): Promise<SharedThread | undefined> {
    const [store, { ThreadSync }] = await Promise.all([this.#store(), import('../sync/thread-sync.js')]);
    if (!store) return undefined;
    const lastId = await store.getLastThread(options.agentId);
    if (lastId && !store.isOpenInPage(lastId)) options.offerLastThread(lastId);

    const sync = new ThreadSync(store, thread, { ...options, onFailure });
    await sync.load();
    if (this.isSaving(thread) && lastId !== thread.id) {
      await store.setLastThread(options.agentId, thread.id).catch(onFailure);
    }
    return sync;
  }

  async #listStored(): Promise<ThreadSummary[]> {
    const store = await this.#store();
    const page = await store?.list({ signal: new AbortController().signal });
    return page?.threads ?? [];
  }

  async #deleteStored(remove: (store: LocalStore) => Promise<void>): Promise<void> {
    try {
      const store = await this.#store();
      if (store) await remove(store);
    } catch (error) {
      this.onFailure(`A stored conversation was not deleted: ${messageOf(error)}`, error);
    }
  }

  async #store(): Promise<LocalStore | undefined> {
    if (this.#namespace === undefined) return undefined;
    const [store] = await Promise.all([this.ports.openLocalStore(this.#namespace), this.#pendingSaves]);
    return store;
  }
}

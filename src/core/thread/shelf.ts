import { messageOf } from '../../protocol/problems.js';
import type { LinkListener, ThreadLink } from '../run/host.js';
import type { Thread, ThreadSummary } from './thread.js';

/** Lasting storage for one namespace. */
export interface ThreadStore {
  list(): Promise<ThreadSummary[]>;
  /** Deletes one thread, or without an id all of them. */
  delete(id?: string): Promise<void>;
  /**
   * Loads what is stored of the thread into it, and keeps it saved. Before that, `reopen` is offered the id of the
   * agent's last thread, unless another chat in this page has that open. `fail` hears when saving has stopped.
   */
  open(
    thread: Thread,
    agentId: string,
    listener: LinkListener,
    reopen: (id: string) => void,
    fail: (error: unknown) => void,
  ): Promise<ThreadLink>;
}

/** The threads of one namespace: in IndexedDB if `persist` is on, and in memory whenever they are not there. */
export class Shelf {
  /** Storage has failed, and threads are kept in memory only. */
  failed = false;
  readonly #inMemory = new Map<string, Thread>();
  /** Threads that are still being saved. Storage is asked nothing until they are. */
  #closing: Promise<unknown> = Promise.resolve();

  constructor(
    public namespace: string | undefined,
    private readonly onFailure: (message: string, cause: unknown) => void,
  ) {}

  /** The thread with this id, if it is in memory. */
  take(id: string): Thread | undefined {
    const thread = this.#inMemory.get(id);
    this.#inMemory.delete(id);
    return thread;
  }

  /** Keeps a thread that was left, until `stored` tells that storage has all of it. */
  put(thread: Thread, stored: Promise<boolean>): void {
    if (thread.entries.length) this.#inMemory.set(thread.id, thread);
    this.after(stored.then((safe) => safe && this.#inMemory.delete(thread.id)));
  }

  after(closing: Promise<unknown>): void {
    this.#closing = Promise.all([this.#closing, closing]).then(() => {});
  }

  /** Ties a thread to storage. */
  link(
    thread: Thread,
    agentId: string,
    listener: LinkListener,
    reopen: (id: string) => void,
  ): Promise<ThreadLink | undefined> | undefined {
    if (this.namespace === undefined) return undefined;
    this.failed = false;
    return this.#use((store) => store.open(thread, agentId, listener, reopen, (error) => this.#fail(error)));
  }

  /** Newest first. */
  async list(current: Thread): Promise<ThreadSummary[]> {
    const stored = (await this.#use((store) => store.list())) ?? [];
    const held = [...this.#inMemory.values(), current].filter((thread) => thread.entries.length);
    const byId = new Map(
      [...stored, ...held.map((thread) => thread.summary)].map((summary) => [summary.id, summary]),
    );
    return [...byId.values()].reverse().sort((a, b) => b.updatedAt - a.updatedAt);
  }

  /** Deletes one thread, or without an id all of them. */
  async delete(id?: string): Promise<void> {
    if (id === undefined) this.#inMemory.clear();
    else this.#inMemory.delete(id);
    await this.#use((store) => store.delete(id));
  }

  async #use<T>(action: (store: ThreadStore) => Promise<T>): Promise<T | undefined> {
    const { namespace } = this;
    if (namespace === undefined) return undefined;
    try {
      const [{ storeFor }] = await Promise.all([import('../../storage/store.js'), this.#closing]);
      return await action(storeFor(namespace));
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  #fail(error: unknown): void {
    if (this.failed) return;
    this.failed = true;
    this.onFailure(`The conversation is not being saved: ${messageOf(error)}`, error);
  }
}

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
  /** Threads that storage has failed. It holds less of them than memory does, so they are not tied to it again. */
  readonly #unsaved = new WeakSet<Thread>();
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
    if (this.namespace === undefined || !this.saves(thread)) return undefined;
    const fail = (error: unknown): undefined => {
      if (!this.saves(thread)) return;
      this.#unsaved.add(thread);
      this.onFailure(`The conversation is not being saved: ${messageOf(error)}`, error);
    };
    return this.#store()
      .then((store) => store?.open(thread, agentId, listener, reopen, fail))
      .catch(fail);
  }

  /** False once storage has failed the thread. */
  saves(thread: Thread): boolean {
    return !this.#unsaved.has(thread);
  }

  /** Newest first. */
  async list(current: Thread): Promise<ThreadSummary[]> {
    // Opening the thread has already told of a store that cannot be read.
    const stored =
      (await this.#store()
        .then((store) => store?.list())
        .catch(() => {})) ?? [];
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
    await this.#store()
      .then((store) => store?.delete(id))
      .catch((error: unknown) =>
        this.onFailure(`A stored conversation was not deleted: ${messageOf(error)}`, error),
      );
  }

  async #store(): Promise<ThreadStore | undefined> {
    const { namespace } = this;
    if (namespace === undefined) return undefined;
    const [{ storeFor }] = await Promise.all([import('../../storage/store.js'), this.#closing]);
    return storeFor(namespace);
  }
}

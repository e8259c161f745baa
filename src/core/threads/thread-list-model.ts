import { type Problem, toProblem } from '../../protocol/problems.js';
import { Observable } from '../../util/observable.js';
import type { ListOptions, ThreadPage, ThreadSummary } from '../ports/thread-store.js';

export interface ThreadListState {
  /** The pages that have been loaded so far, newest first. */
  readonly threads: readonly ThreadSummary[];
  readonly isLoading: boolean;
  /** Why the last page could not be loaded. */
  readonly error: Problem | undefined;
  readonly hasMore: boolean;
  readonly query: string;
}

/** A list of threads that can be searched and loaded page by page, for any view to draw. */
export class ThreadListModel extends Observable {
  #state: ThreadListState = { threads: [], isLoading: true, error: undefined, hasMore: false, query: '' };
  #cursor?: string;
  #pageCount = 1;
  #request?: AbortController;

  constructor(private readonly listPage: (options: ListOptions) => Promise<ThreadPage>) {
    super();
  }

  /** It is the same object until something in it changes. */
  get state(): ThreadListState {
    return this.#state;
  }

  /** Loads the list again, as far as it had been loaded. This is also how a failure is retried. */
  refresh(): Promise<void> {
    return this.#load([], undefined, this.#pageCount);
  }

  search(query: string): Promise<void> {
    this.#pageCount = 1;
    this.#state = { ...this.#state, query };
    return this.refresh();
  }

  async loadMore(): Promise<void> {
    if (!this.#state.hasMore || this.#state.isLoading) return;
    this.#pageCount++;
    await this.#load(this.#state.threads, this.#cursor, 1);
  }

  /** Forgets the threads, which may be another user's by now, and loads the first page. */
  reset(): Promise<void> {
    this.#state = { ...this.#state, threads: [], hasMore: false };
    return this.search('');
  }

  /** Gives up the request that is under way. */
  abort(): void {
    this.#request?.abort();
  }

  async #load(
    known: readonly ThreadSummary[],
    firstCursor: string | undefined,
    pages: number,
  ): Promise<void> {
    this.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const query = this.#state.query.trim() || undefined;
    this.#update({ isLoading: true, error: undefined });

    // A thread that was saved between two requests may be on both pages.
    const byId = new Map(known.map((thread) => [thread.id, thread]));
    let cursor = firstCursor;
    try {
      for (let page = 0; page < pages && (page === 0 || cursor !== undefined); page++) {
        const loaded = await this.listPage({ query, cursor, signal });
        if (signal.aborted) return;
        for (const thread of loaded.threads) byId.set(thread.id, thread);
        cursor = loaded.cursor;
      }
    } catch (error) {
      if (!signal.aborted) this.#update({ isLoading: false, error: toProblem(error, 'storage-failed') });
      return;
    }
    this.#cursor = cursor;
    const threads = [...byId.values()].sort((a, b) => b.updatedAt - a.updatedAt);
    this.#update({ threads, isLoading: false, hasMore: cursor !== undefined });
  }

  #update(fields: Partial<ThreadListState>): void {
    this.#state = { ...this.#state, ...fields };
    this.notify();
  }
}

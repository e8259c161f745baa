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
  /** The query that the listed threads were found with. */
  #loadedQuery?: string;
  #request?: AbortController;
  /** Whether the threads have changed since the first page was last loaded. */
  #isStale = false;

  constructor(private readonly listPage: (options: ListOptions) => Promise<ThreadPage>) {
    super();
  }

  /** It is the same object until something in it changes. */
  get state(): ThreadListState {
    return this.#state;
  }

  /** Loads the list again, as far as it had been loaded. This is also how a failure is retried. */
  refresh(): Promise<void> {
    this.#update({ isLoading: true, error: undefined });
    return this.revalidate();
  }

  /** Loads the list again because a thread has changed. Nobody waits for that, so it does not set `isLoading`. */
  revalidate(): Promise<void> {
    this.#isStale = true;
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
    if (this.#isStale) return this.refresh();
    this.#update({ isLoading: true, error: undefined });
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
    // Opening or deleting a thread asks for the list several times in one tick. Only the last goes to the store.
    await Promise.resolve();
    if (signal.aborted) return;
    const query = this.#state.query.trim() || undefined;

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
      if (signal.aborted) return;
      // The results of an earlier search must not pass for those of this one.
      const results = query === this.#loadedQuery ? {} : { threads: [], hasMore: false };
      this.#update({ ...results, isLoading: false, error: toProblem(error, 'storage-failed') });
      return;
    }
    this.#loadedQuery = query;
    this.#cursor = cursor;
    this.#isStale = false;
    const threads = [...byId.values()].sort((a, b) => b.updatedAt - a.updatedAt);
    this.#update({ threads, isLoading: false, error: undefined, hasMore: cursor !== undefined });
  }

  #update(fields: Partial<ThreadListState>): void {
    this.#state = { ...this.#state, ...fields };
    this.notify();
  }
}

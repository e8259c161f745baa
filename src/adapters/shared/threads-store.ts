import type { ThreadSummary } from '../../core/ports/thread-store.js';
import type { Undo } from '../../core/registry/types.js';
import { ThreadListModel } from '../../core/threads/thread-list-model.js';
import type { Conversation } from '../../headless/conversation.js';
import type { Problem } from '../../protocol/problems.js';

export interface ThreadsValues {
  /** The pages that have been loaded so far, newest first. */
  readonly threads: readonly ThreadSummary[];
  /** True while the first page, a search or a further page is awaited. It stays false while the list keeps itself current. */
  readonly isLoading: boolean;
  /** Why the list could not be loaded. `refresh` tries again. */
  readonly error: Problem | undefined;
  readonly hasMore: boolean;
}

export interface ThreadsActions {
  /** Adds the next page to `threads`. */
  loadMore(): Promise<void>;
  /** Lists only the threads that match. An empty query lists all of them again. */
  search(query: string): Promise<void>;
  /** Loads the list again, after an error or to see what other devices have added. */
  refresh(): Promise<void>;
  open(id: string): void;
  /** Opens a new thread. It is listed once it has a message. */
  create(): void;
  /** Rejects if the title is blank, or the thread cannot be renamed. */
  rename(id: string, title: string): Promise<void>;
  /** Deletes a thread for good. Rejects if the store fails to. */
  remove(id: string): Promise<void>;
}

/** A list of threads at one moment. Its functions are bound, and are the same in every snapshot. */
export interface ThreadsSnapshot extends ThreadsValues, ThreadsActions {}

export interface ThreadsStore {
  get(): ThreadsSnapshot;
  /** The list is loaded, and kept current, only while it has a listener. */
  subscribe(listener: () => void): Undo;
  /** The list before it has been loaded, which is all that a server can render. */
  serverSnapshot: ThreadsSnapshot;
}

function bindActions(conversation: Conversation, model: ThreadListModel): ThreadsActions {
  return {
    loadMore: () => model.loadMore(),
    search: (query) => model.search(query),
    refresh: () => model.refresh(),
    open: (id) => conversation.openThread(id),
    create: () => conversation.newThread(),
    rename: (id, title) => conversation.renameThread(id, title),
    async remove(id) {
      const isDeleted = await conversation.tryDeleteThread(id);
      if (!isDeleted) throw new Error(`The thread "${id}" was not deleted.`);
    },
  };
}

/** Keeps `model` in step with the conversation, until the returned function is called. */
function follow(conversation: Conversation, model: ThreadListModel): Undo {
  const subscriptions = [
    conversation.on('threads', () => void model.revalidate()),
    conversation.on('user', () => void model.reset()),
  ];
  void model.revalidate();
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
    model.abort();
  };
}

/** The store behind `useThreads` and `injectThreads`. Each one has a search and pages of its own. */
export function threadsStore(conversation: Conversation): ThreadsStore {
  const model = new ThreadListModel((options) => conversation.listThreadPage(options));
  const actions = bindActions(conversation, model);
  let state = model.state;
  let snapshot = createSnapshot();

  function createSnapshot(): ThreadsSnapshot {
    const { threads, isLoading, error, hasMore } = state;
    return { ...actions, threads, isLoading, error, hasMore };
  }

  return {
    serverSnapshot: snapshot,
    get() {
      if (state !== model.state) {
        state = model.state;
        snapshot = createSnapshot();
      }
      return snapshot;
    },
    subscribe(listener) {
      const unsubscribe = model.subscribe(listener);
      const stopFollowing = follow(conversation, model);
      return () => {
        unsubscribe();
        stopFollowing();
      };
    },
  };
}

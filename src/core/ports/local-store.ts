import type { StoredThread, ThreadStore, ThreadUpdate } from './thread-store.js';

/** How a thread appears in the list. Typing a draft is a save too, but it must not move the thread up. */
export interface Listing {
  updatedAt: number;
  /** The thread has no message yet, and is not listed. */
  empty: boolean;
}

/** What one tab hears about a thread that it has open. */
export interface TabListener {
  /** Another tab has saved or deleted the thread. */
  onChanged(): void;
  /** Stop was pressed in another tab. */
  onStop(): void;
}

/** One tab's connection to the other tabs that have the same thread open. */
export interface TabChannel {
  /** Waits until no other tab holds the thread's lock, or `signal` aborts. Resolves to a function that releases it. */
  lock(signal: AbortSignal): Promise<() => void>;
  post(notice: 'changed' | 'stop'): void;
  /** Keeps the draft's text for the next `load`, at once. It is for a page that may be gone before a save has ended. */
  backUpDraft(text: string): void;
  dropDraftBackup(): void;
  close(): void;
}

/** The store behind `persist`: a thread store, plus what the tabs of one browser need in order to share it. */
export interface LocalStore extends ThreadStore {
  save(id: string, change: ThreadUpdate, listing?: Listing): Promise<boolean>;
  /** Like `load`, but with only the records that were written after `revision`, and `null` for those removed. */
  loadChanges(id: string, revision: number): Promise<StoredThread | undefined>;
  /** Deletes every thread. */
  clear(): Promise<void>;
  /** The id of the thread that was last open with an agent. */
  getLastThread(agentId: string): Promise<string | undefined>;
  setLastThread(agentId: string, id: string): Promise<void>;
  openChannel(id: string, listener: TabListener): TabChannel;
  /** Whether a chat in this page has a channel open for the thread. */
  isOpenInPage(id: string): boolean;
}

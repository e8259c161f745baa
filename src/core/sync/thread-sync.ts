import type { SharedThread } from '../run/leadership.js';

/** What a sync needs from the run loop of its thread, for as long as the thread is open. */
export interface SyncListener {
  /** Whether this side is working on the thread. Its run state then outranks the stored one. */
  isLeading(): boolean;
  /** Whether the thread is still being loaded or replayed. */
  isRestoring(): boolean;
  /** Another tab or device has changed the transcript or the run state. */
  onRemoteChange(): void;
  /** The run has to stop, because Stop was pressed in another tab or another device has carried on. */
  onRemoteStop(): void;
}

/** What a sync tells the repository, whether or not its thread is open. */
export interface SyncOwner {
  onSaved(): void;
  /** Saving has failed. It is not called again until a save has worked. */
  onFailure(error: unknown): void;
  /** The thread was deleted elsewhere. It will never be saved again. */
  onDeleted(): void;
}

/** Keeps one thread and its records in a store the same. It lives as long as the thread, which may be reopened. */
export interface ThreadSync extends SharedThread {
  /** Whether the store has all of the thread. */
  readonly isSaved: boolean;
  /** Whether the last attempt to load the thread failed. */
  readonly loadFailed: boolean;
  /** Begins to follow the thread. */
  open(listener: SyncListener): Promise<void>;
  /** Drops all that is unsaved, for good. Resolves when no save is under way. */
  discard(): Promise<void>;
}

export interface ThreadSummary {
  id: string;
  /** The name that it was given, or else the start of its first message. */
  title: string;
  /** Milliseconds since 1970. */
  updatedAt: number;
}

export interface ListOptions {
  query?: string;
  /** What the previous page gave. */
  cursor?: string;
  signal: AbortSignal;
}

export interface ThreadPage {
  threads: ThreadSummary[];
  /** Where the next page starts. It is absent on the last. */
  cursor?: string;
}

export interface StoredThread {
  /** Counts the saves of the thread. */
  revision: number;
  /** Plain JSON values by key. */
  records: Record<string, unknown>;
}

export interface ThreadUpdate {
  /** One more than the revision that the chat last loaded or saved. */
  revision: number;
  title: string;
  /** The records that changed. `null` removes one. */
  records: Record<string, unknown>;
}

/** Keeps threads as plain data. A store does not need to know what the records mean. */
export interface ThreadStore {
  /** Newest first. What `query` searches is the store's choice; at least the titles. */
  list(options: ListOptions): Promise<ThreadPage>;
  load(id: string, options: { signal: AbortSignal }): Promise<StoredThread | undefined>;
  /**
   * Writes the records that changed. Unless the stored revision (0 for a new thread) is `revision - 1`,
   * it writes nothing and resolves to `false`.
   */
  save(id: string, change: ThreadUpdate): Promise<boolean>;
  delete(id: string): Promise<void>;
}

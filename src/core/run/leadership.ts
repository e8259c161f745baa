/** A thread that is kept in a store, where other tabs may have it open too. */
export interface SharedThread {
  /** Waits for the thread's lock, merges other tabs' changes, and returns a function that releases the lock. */
  lock(signal: AbortSignal): Promise<() => void>;
  /** Asks the tab that holds the lock to stop its run. */
  requestStop(): void;
  /** Saves what is left. Resolves to whether the store has all of the thread. */
  close(): Promise<boolean>;
}

/** Decides whether this tab may work on a thread. Only the leader posts requests and runs handlers. */
export class Leadership {
  #opening?: Promise<SharedThread | undefined>;
  #shared?: SharedThread;
  #leading = false;
  #releaseLock?: () => void;

  get leading(): boolean {
    return this.#leading;
  }

  /** From now on, leading takes the lock of this stored thread. It resolves to nothing if the store failed. */
  share(opening: Promise<SharedThread | undefined>): void {
    this.#opening = opening.then((shared) => {
      this.#shared = shared;
      return shared;
    });
  }

  /** Takes the lead. A thread that is not stored has no rivals, so then this returns nothing to wait for. */
  acquire(signal: AbortSignal): Promise<void> | undefined {
    if (this.#opening) return this.#waitForLock(this.#opening, signal);
    this.#leading = true;
    return undefined;
  }

  release(): void {
    this.#releaseLock?.();
    this.#releaseLock = undefined;
    this.#leading = false;
  }

  /** Returns `false` if there can be no other leader to ask. */
  askLeaderToStop(): boolean {
    if (this.#leading || !this.#shared) return false;
    this.#shared.requestStop();
    return true;
  }

  /** Stops sharing the thread. Resolves to whether the store has all of it. */
  async close(): Promise<boolean> {
    const opening = this.#opening;
    this.#opening = undefined;
    this.#shared = undefined;
    const shared = await opening;
    return shared?.close() ?? false;
  }

  async #waitForLock(opening: Promise<SharedThread | undefined>, signal: AbortSignal): Promise<void> {
    const shared = await opening;
    const releaseLock = await shared?.lock(signal);
    if (signal.aborted) {
      releaseLock?.();
      return;
    }
    this.#releaseLock = releaseLock;
    this.#leading = true;
  }
}

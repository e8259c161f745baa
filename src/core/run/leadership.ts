/** A thread that is kept in a store, where other tabs or devices may have it open too. */
export interface SharedThread {
  /**
   * Waits until nobody else is working on the thread, merges their changes, and returns a function that releases
   * the lock. It rejects if the thread could not be loaded.
   */
  lock(signal: AbortSignal): Promise<() => void>;
  /** Saves now, and resolves to whether that worked. Returns nothing to wait for if all is saved already. */
  save(): Promise<boolean> | undefined;
  /** True while saves are failing. */
  readonly failing: boolean;
  /** True if a save has found another device at work on the thread. Taking the lock again waits for that one. */
  readonly overtaken: boolean;
  /** Asks whoever holds the lock to stop its run. Returns `false` if there is no way to ask. */
  requestStop(): boolean;
  /** Saves what is left, and stops following others' changes. */
  close(): Promise<void>;
}

/** Decides whether this tab may work on a thread. Only the leader posts requests and runs handlers. */
export class Leadership {
  #opening?: Promise<SharedThread | undefined>;
  #shared?: SharedThread;
  #leading = false;
  #releaseLock?: () => void;
  #acquiring?: Promise<void>;

  get leading(): boolean {
    return this.#leading;
  }

  /** Whether this tab has to give up the lead. See `SharedThread.overtaken`. */
  get overtaken(): boolean {
    return !!this.#shared?.overtaken;
  }

  /**
   * From now on, leading takes the lock of this stored thread. If `opening` resolves to nothing, there is
   * no lock to take. If it rejects, so does every attempt to lead.
   */
  share(opening: Promise<SharedThread | undefined>): void {
    const current: Promise<SharedThread | undefined> = opening.then((shared) => {
      if (this.#opening === current) this.#shared = shared;
      return shared;
    });
    current.catch(() => {}); // The next attempt to lead reports it.
    this.#opening = current;
  }

  /** Takes the lead. A thread that is not stored has no rivals, so then this returns nothing to wait for. */
  acquire(signal: AbortSignal): Promise<void> | undefined {
    this.#acquiring = this.#opening && this.#waitForLock(this.#opening, signal);
    if (!this.#acquiring) this.#leading = true;
    return this.#acquiring;
  }

  /** Resolves when the last attempt to take the lead is over, however it went. */
  async acquired(): Promise<void> {
    await this.#acquiring?.catch(() => {});
  }

  release(): void {
    this.#releaseLock?.();
    this.#releaseLock = undefined;
    this.#leading = false;
  }

  /** Saves before a step that must not be taken twice. See `SharedThread.save`. */
  save(): Promise<boolean> | undefined {
    return this.#shared?.save();
  }

  /** The same for a step that goes ahead even if the save fails. A store that is failing is not waited for. */
  trySave(): Promise<boolean> | undefined {
    return this.#shared?.failing ? undefined : this.save();
  }

  /** Returns `false` if this tab leads, or if there is no other leader that it could ask. */
  askLeaderToStop(): boolean {
    return !this.#leading && !!this.#shared?.requestStop();
  }

  /** Stops sharing the thread. Resolves when its last save has been tried. */
  async close(): Promise<void> {
    const opening = this.#opening;
    this.#opening = undefined;
    this.#shared = undefined;
    const shared = await opening?.catch(() => undefined);
    await shared?.close();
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

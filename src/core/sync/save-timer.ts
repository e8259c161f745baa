const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;

type Timer = ReturnType<typeof setTimeout>;

/** Says when to save: a while after a change, or after a failure, with a wait that doubles each time. */
export class SaveTimer {
  #saveTimer?: Timer;
  #retryTimer?: Timer;
  #retryDelay = FIRST_RETRY_MS;

  /** Once `ended` has aborted, `save` is never called again. */
  constructor(
    private readonly save: () => void,
    private readonly ended: AbortSignal,
  ) {
    ended.addEventListener('abort', () => {
      this.cancelSave();
      this.cancelRetry();
    });
  }

  get isSaveDue(): boolean {
    return !!this.#saveTimer;
  }

  get isRetryDue(): boolean {
    return !!this.#retryTimer;
  }

  /** A save that is already due keeps its time. */
  scheduleSave(delay: number): void {
    if (this.isSaveDue || this.ended.aborted) return;
    this.#saveTimer = setTimeout(() => {
      this.#saveTimer = undefined;
      this.save();
    }, delay);
  }

  cancelSave(): void {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
  }

  /** The retry takes the place of a save that is due. */
  scheduleRetry(): void {
    this.cancelSave();
    if (this.isRetryDue || this.ended.aborted) return;
    this.#retryTimer = setTimeout(() => {
      this.#retryTimer = undefined;
      this.#retryDelay = Math.min(this.#retryDelay * 2, LAST_RETRY_MS);
      this.save();
    }, this.#retryDelay);
  }

  /** The next failure starts again from the shortest wait. */
  cancelRetry(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#retryDelay = FIRST_RETRY_MS;
  }
}

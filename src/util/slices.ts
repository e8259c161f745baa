// Long work is done in slices, between which the page can paint and answer the keyboard.

/** A slice and a paint fit in about one frame. */
const MIN_WORK_MS = 10;
/** The page gets at least ten pauses a second. */
const MAX_WORK_MS = 100;
/** Within those bounds, the work between two pauses lasts this many times as long as the last pause. */
const WORK_PER_PAUSE = 8;
/** Input never waits longer than this. */
const MAX_SLICE_MS = 25;

/** Resolves in a later task. A timer is the second choice, because it is slow in a background tab. */
export function nextTask(priority?: TaskPriority): Promise<void> {
  const posted = globalThis.scheduler?.postTask(() => {}, { priority });
  return posted ?? new Promise((resolve) => setTimeout(resolve));
}

/**
 * Tells a long piece of work when it has kept the page waiting long enough. Input is handled after every slice, and
 * painting and timers in a pause. In a very large page each frame is costly, because the browser assigns every slot
 * again. So the longer a pause takes, the more slices come before the next, or frames would cost more than the work.
 */
export class Slice {
  #nextPause = performance.now() + MIN_WORK_MS;
  #end = this.#nextPause;

  get isOver(): boolean {
    return performance.now() >= this.#end;
  }

  /** Yields to the browser, and then begins the next slice. */
  async next(): Promise<void> {
    if (performance.now() < this.#nextPause) await nextTask('user-blocking');
    else await this.#pause();
    this.#end = Math.min(performance.now() + MAX_SLICE_MS, this.#nextPause);
  }

  /** Lets the browser do all that is waiting. */
  async #pause(): Promise<void> {
    const pausedAt = performance.now();
    await nextTask();
    const now = performance.now();
    const wanted = WORK_PER_PAUSE * (now - pausedAt);
    this.#nextPause = now + Math.min(Math.max(MIN_WORK_MS, wanted), MAX_WORK_MS);
  }
}

// Long work is done in slices, between which the page can paint and answer the keyboard.

/** A slice and a paint fit in about one frame. */
const SLICE_MS = 10;
/** Browsers count a task of more than 50 ms as a long one. */
const MAX_SLICE_MS = 40;
/** Within those bounds, a slice lasts this many times as long as the pause before it. */
const SLICE_PER_PAUSE = 3;

/** Resolves in a later task. A timer is the second choice, because it is slow in a background tab. */
export function nextTask(): Promise<void> {
  return globalThis.scheduler?.postTask(() => {}) ?? new Promise((resolve) => setTimeout(resolve));
}

/** Tells a long piece of work when it has kept the page waiting long enough. */
export class Slice {
  #end = performance.now() + SLICE_MS;

  get isOver(): boolean {
    return performance.now() >= this.#end;
  }

  /**
   * Yields to the browser, and then begins the next slice. In a very large page each frame is costly, because the
   * browser assigns every slot again. Slices grow with that pause, or the frames would cost more than the work.
   */
  async next(): Promise<void> {
    const pausedAt = performance.now();
    await nextTask();
    const now = performance.now();
    const wanted = SLICE_PER_PAUSE * (now - pausedAt);
    this.#end = now + Math.min(Math.max(SLICE_MS, wanted), MAX_SLICE_MS);
  }
}

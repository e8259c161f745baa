// Long work is done in slices, between which the page can paint and answer the keyboard.

/** A slice and a paint fit in about one frame. */
const SLICE_MS = 10;

/** Resolves in a later task. A timer is the second choice, because it is slow in a background tab. */
export function nextTask(): Promise<void> {
  return globalThis.scheduler?.postTask(() => {}) ?? new Promise((resolve) => setTimeout(resolve));
}

/** Tells a long piece of work when it has kept the page waiting long enough. */
export class Slice {
  #start = performance.now();

  get isOver(): boolean {
    return performance.now() - this.#start >= SLICE_MS;
  }

  /** Gives the page a turn, and begins the next slice. */
  async next(): Promise<void> {
    await nextTask();
    this.#start = performance.now();
  }
}

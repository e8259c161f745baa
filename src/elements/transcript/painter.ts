/** About 30 paints a second look fluid, for half the work of painting every frame. */
const INTERVAL_MS = 33;

/** Batches requests to paint. It uses a timer, because a background tab gets no animation frames. */
export class Painter {
  readonly #paint: () => void;
  #timer?: ReturnType<typeof setTimeout>;
  #lastPaint = 0;
  #isPainting = false;

  constructor(paint: () => void) {
    this.#paint = paint;
  }

  request(): void {
    this.#timer ??= setTimeout(() => this.flush(), this.#lastPaint + INTERVAL_MS - performance.now());
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Paints now if a paint was requested. */
  flush(): void {
    // A renderer may cause a flush in the middle of a paint. Its request is left to the timer.
    if (this.#timer === undefined || this.#isPainting) return;
    this.cancel();
    this.#lastPaint = performance.now();
    this.#isPainting = true;
    try {
      this.#paint();
    } finally {
      this.#isPainting = false;
    }
  }
}

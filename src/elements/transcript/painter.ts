/** About 30 paints a second look fluid, for half the work of painting every frame. */
const INTERVAL_MS = 33;
/** When paints are costly, as for a reply of thousands of parts, they take no more than this share of the time. */
const MAX_SHARE = 0.1;
const MAX_INTERVAL_MS = 500;

/** Batches requests to paint. It uses a timer, because a background tab gets no animation frames. */
export class Painter {
  readonly #paint: () => void;
  readonly #shouldWait: () => boolean;
  #timer?: ReturnType<typeof setTimeout>;
  #nextPaint = 0;
  #lastDuration = 0;
  #isPainting = false;

  /** While `shouldWait` returns `true`, a paint that is due is put off. `flush` does not ask it. */
  constructor(paint: () => void, shouldWait: () => boolean) {
    this.#shouldWait = shouldWait;
    this.#paint = paint;
  }

  request(): void {
    this.#timer ??= setTimeout(() => this.#onTimer(), this.#nextPaint - performance.now());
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
    const start = performance.now();
    this.#isPainting = true;
    try {
      this.#paint();
    } finally {
      this.#isPainting = false;
      this.#planNextPaint(start, performance.now() - start);
    }
  }

  #onTimer(): void {
    if (this.#shouldWait()) this.#timer = setTimeout(() => this.#onTimer(), INTERVAL_MS);
    else this.flush();
  }

  /** One slow paint says nothing about the next, so the quicker of the last two counts. */
  #planNextPaint(start: number, duration: number): void {
    const affordable = Math.min(duration, this.#lastDuration) / MAX_SHARE;
    this.#nextPaint = start + Math.min(Math.max(affordable, INTERVAL_MS), MAX_INTERVAL_MS);
    this.#lastDuration = duration;
  }
}

/** About 30 times a second looks fluid, for half the work of every frame. */
const INTERVAL_MS = 33;

export interface Drawable {
  draw(): void;
}

/** Gathers what has changed, and draws it together. It runs on a timer, as a background tab has no frames. */
export class Painter {
  readonly #due = new Set<Drawable>();
  #timer?: ReturnType<typeof setTimeout>;
  #last = 0;

  constructor(private readonly painted: () => void) {}

  schedule(item: Drawable): void {
    this.#due.add(item);
    this.#timer ??= setTimeout(() => this.flush(), this.#last + INTERVAL_MS - performance.now());
  }

  cancel(item: Drawable): void {
    this.#due.delete(item);
  }

  /** Draws what is due without waiting. What that makes due is drawn too. */
  flush(): void {
    if (this.#timer === undefined) return;
    this.#last = performance.now();
    try {
      for (const item of this.#due) {
        this.#due.delete(item);
        item.draw();
      }
    } finally {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
    this.painted();
  }
}

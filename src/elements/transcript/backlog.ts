import { nextTask, Slice } from '../../util/slices.js';

/** Items that wait to be drawn. They are drawn in slices, in the order in which they were first added. */
export class Backlog<Item> {
  readonly #items = new Set<Item>();
  readonly #draw: (item: Item) => void;
  readonly #onEmpty: () => void;
  #working?: Promise<void>;

  /** `onEmpty` is called after the last slice. */
  constructor(draw: (item: Item) => void, onEmpty: () => void) {
    this.#draw = draw;
    this.#onEmpty = onEmpty;
  }

  /** Resolves when the last item has been drawn. It is `undefined` while no item is waiting. */
  get done(): Promise<void> | undefined {
    return this.#working;
  }

  add(item: Item): void {
    this.#items.add(item);
    this.#working ??= this.#work();
  }

  clear(): void {
    this.#items.clear();
  }

  async #work(): Promise<void> {
    try {
      await nextTask();
      const slice = new Slice();
      // A set's iterator also visits what is added on the way.
      for (const item of this.#items) {
        this.#items.delete(item);
        this.#draw(item);
        if (slice.isOver) await slice.next();
      }
    } finally {
      this.#working = undefined;
    }
    this.#onEmpty();
  }
}

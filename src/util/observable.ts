/** Something that can be watched. Most instances never are, so the set of listeners is made on need. */
export class Observable<Change = void> {
  #listeners?: Set<(change: Change) => void>;

  /** @internal Calls `listener` after every change, until the returned function is called. */
  subscribe(listener: (change: Change) => void): () => void {
    this.#listeners ??= new Set();
    this.#listeners.add(listener);
    return () => void this.#listeners?.delete(listener);
  }

  /** @internal A listener that throws must not break the run that happened to wake it. */
  notify(change: Change): void {
    this.#listeners?.forEach((listener) => {
      try {
        listener(change);
      } catch (error) {
        console.error(error);
      }
    });
  }
}

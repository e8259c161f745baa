import { Observable } from '../../util/observable.js';

/** A value that a framework can watch. `get` and `subscribe` are bound, so they can be passed around. */
export class ValueStore<T> {
  readonly #listeners = new Observable();

  constructor(private value: T) {}

  readonly get = (): T => this.value;
  readonly subscribe = (listener: () => void): (() => void) => this.#listeners.subscribe(listener);

  set(value: T): void {
    if (value === this.value) return;
    this.value = value;
    this.#listeners.notify();
  }
}

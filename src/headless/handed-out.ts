/**
 * Remembers the values that a host was given. A two-way binding assigns them back, perhaps late, and that is
 * no change. Each value gets a hidden mark, which can still be read when a framework has wrapped it in a proxy.
 */
export class HandedOut {
  readonly #mark = Symbol('handed out');

  add<T>(value: T): T {
    if (value instanceof Object) Reflect.defineProperty(value, this.#mark, { value: true });
    return value;
  }

  has(value: unknown): boolean {
    return value instanceof Object && this.#mark in value;
  }
}

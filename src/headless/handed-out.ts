/** The values that hosts were given. A two-way binding assigns them back, late perhaps, and that is no change. */
export class HandedOut {
  readonly #values = new WeakSet<object>();

  note<T>(value: T): T {
    if (value instanceof Object) this.#values.add(value);
    return value;
  }

  has(value: unknown): boolean {
    const { __v_raw: raw = value } = Object(value) as { __v_raw?: unknown }; // How Vue's proxies give their target.
    return this.#values.has(raw as object);
  }
}

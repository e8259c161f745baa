import { parse } from 'jsonriver';
import { depthMeter, isObject, type JsonObject, MAX_DEPTH } from '../../util/json.js';

/**
 * An object has to be copied whole whenever it grows. Up to this many fields, that is done on every read. Beyond it, a
 * copy waits for one more character for each further field, so that all the copies together cost no more than the text.
 */
const FREE_FIELDS = 1000;

/** Parses arguments while they stream. Each character is read once. */
export class PartialArguments {
  readonly #measureDepth = depthMeter();
  #tooDeep = false;
  #unread = '';
  #wakeParser?: () => void;
  /** The parser's own value, which it changes in place. */
  #parserValue: unknown;
  /** The containers that will not change any more: the parser's, and the final copies of them. */
  readonly #finished = new WeakSet<object>();
  /** The latest copy of each of the parser's containers. */
  readonly #copies = new WeakMap<object, object>();
  #value?: JsonObject;
  /** How many fields the last read copied, less the characters that have come since. */
  #unpaidFields = 0;

  /** The parser works asynchronously, and calls `onProgress` whenever `value` may have grown. */
  constructor(onProgress: () => void) {
    // The strict parse at the end reports what is wrong with the text.
    this.#runParser(onProgress).catch(() => {});
  }

  get tooDeep(): boolean {
    return this.#tooDeep;
  }

  /** The arguments so far. With very many fields, they may be a little behind. */
  get value(): JsonObject | undefined {
    return this.#unpaidFields > FREE_FIELDS ? this.#value : this.latestValue();
  }

  /** All that has been parsed. Only the containers that changed since the last read are new objects. */
  latestValue(): JsonObject | undefined {
    this.#unpaidFields = 0;
    if (isObject(this.#parserValue)) this.#value = this.#copy(this.#parserValue) as JsonObject;
    return this.#value;
  }

  write(delta: string): void {
    this.#tooDeep = this.#measureDepth(delta) > MAX_DEPTH;
    if (this.#tooDeep) return;
    this.#unread += delta;
    this.#unpaidFields -= delta.length;
    this.#wakeParser?.();
  }

  async #runParser(onProgress: () => void): Promise<void> {
    const completeCallback = (value: unknown): void => {
      if (value instanceof Object) this.#finished.add(value);
    };
    for await (const value of parse(this.#readText(), { completeCallback })) {
      this.#parserValue = value;
      onProgress();
    }
  }

  /** This never ends. When the call lets go of this object, the waiting parser is collected with it. */
  async *#readText(): AsyncGenerator<string> {
    for (;;) {
      if (!this.#unread) {
        await new Promise<void>((resolve) => {
          this.#wakeParser = resolve;
        });
      }
      const text = this.#unread;
      this.#unread = '';
      yield text;
    }
  }

  /** An immutable copy of one of the parser's values. It is the previous copy if nothing in it has changed. */
  #copy(source: unknown): unknown {
    if (!(source instanceof Object)) return source;
    const previous = this.#copies.get(source);
    const isFinished = this.#finished.has(source);
    if (isFinished && !previous) return source;
    if (previous && this.#finished.has(previous)) return previous;

    const copy = Array.isArray(source)
      ? this.#copyArray(source, previous as unknown[] | undefined)
      : this.#copyObject(source, previous as JsonObject | undefined);
    if (isFinished) this.#finished.add(copy);
    this.#copies.set(source, copy);
    return copy;
  }

  #copyArray(source: unknown[], previous: unknown[] | undefined): unknown[] {
    // Of the items that were copied before, only the last can have grown.
    const before = previous ?? [];
    const settled = Math.max(0, before.length - 1);
    const rest = source.slice(settled).map((item) => this.#copy(item));
    const unchanged = source.length === before.length && rest[0] === before[settled];
    return unchanged ? before : before.slice(0, settled).concat(rest);
  }

  #copyObject(source: object, previous: JsonObject | undefined): JsonObject {
    const fields = Object.entries(source).map(([key, item]) => [key, this.#copy(item)] as const);
    // A finished object is not copied again, so it holds nothing up.
    if (!this.#finished.has(source)) this.#unpaidFields += fields.length;
    const unchanged = previous && fields.every(([key, item]) => previous[key] === item);
    return unchanged ? previous : Object.fromEntries(fields);
  }
}

import { deepEqual, type JsonObject } from '../../util/json.js';
import { validateArguments } from '../schema/repair.js';
import type { Checked, Schema } from '../schema/types.js';
import { type Parsed, parseArguments } from './arguments.js';
import { PartialArguments } from './partial-arguments.js';

/** The arguments of one call: their text, and what has been worked out from it. New arguments get a new object. */
export class CallArguments {
  #text: string;
  #parser?: PartialArguments;
  /** What had been read of arguments whose stream ended before they were valid. */
  #lastPartial?: JsonObject;
  #parsed?: Parsed;
  #checks?: WeakMap<Schema, Checked | Promise<Checked>>;

  constructor(text = '') {
    this.#text = text;
  }

  /** Arguments that are about to stream. `onProgress` is called whenever `partial` may have grown. */
  static streaming(onProgress: () => void): CallArguments {
    const streamed = new CallArguments();
    streamed.#parser = new PartialArguments(onProgress);
    return streamed;
  }

  get text(): string {
    return this.#text;
  }

  /** The complete arguments. History is parsed only when something looks at it. */
  get parsed(): Parsed {
    this.#parsed ??= parseArguments(this.#text);
    return this.#parsed;
  }

  /** What can be read of arguments that are still streaming, or never became whole. */
  get partial(): JsonObject | undefined {
    return this.#parser?.value ?? this.#lastPartial;
  }

  /** Adds streamed text. Returns `false` if the arguments are now nested too deeply to read any further. */
  append(delta: string): boolean {
    this.#text += delta;
    this.#parsed = undefined;
    this.#parser?.write(delta);
    return !this.#parser?.tooDeep;
  }

  endStream(): void {
    if (this.#parser && this.parsed.error) this.#lastPartial = this.#parser.latestValue();
    this.#parser = undefined;
  }

  /** Whether a text is the same arguments, however it is spaced. */
  equals(text: string): boolean {
    if (text === this.#text) return true;
    const { value } = this.parsed;
    return !!value && deepEqual(value, parseArguments(text).value);
  }

  /** Validates the complete arguments, once for each schema. `onSettled` is called when an async check ends. */
  check(schema: Schema | undefined, onSettled: () => void): Checked | Promise<Checked> {
    const { value, error } = this.parsed;
    if (error !== undefined) return { error };
    if (!schema) return { value };

    const checks = this.#checks ?? new WeakMap();
    this.#checks = checks;
    const known = checks.get(schema);
    if (known) return known;

    const checked = validateArguments(schema, value);
    checks.set(schema, checked);
    if (checked instanceof Promise) {
      void checked.then((outcome) => {
        checks.set(schema, outcome);
        onSettled();
      });
    }
    return checked;
  }
}

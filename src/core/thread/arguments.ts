import { depthMeter, isObject, isTooDeep, type JsonObject, MAX_DEPTH } from '../../util/json.js';
import { messageOf } from '../../protocol/problems.js';
import { callReading } from '../on-demand.js';

export const TOO_DEEP = `The arguments are nested deeper than ${MAX_DEPTH} levels.`;

export type Parsed = { value: JsonObject; error?: undefined } | { value?: undefined; error: string };

/** Reads complete arguments strictly. They are never repaired or guessed; none at all mean `{}`. */
export function parseArguments(text: string): Parsed {
  if (isTooDeep(text)) return { error: TOO_DEEP };
  try {
    const value: unknown = JSON.parse(text.trim() || '{}');
    return isObject(value) ? { value } : { error: 'The arguments are not a JSON object.' };
  } catch (error) {
    return { error: `The arguments are not valid JSON: ${messageOf(error)}` };
  }
}

/** Parses arguments while they stream. Each character is read once. */
export class PartialArguments {
  tooDeep = false;
  readonly #measure = depthMeter();
  #unread = '';
  #wake?: () => void;
  /** The parser's own value, which it changes in place. */
  #live: unknown;
  /** The containers that the parser has finished with, and the last copy of each of the others. */
  readonly #closed = new WeakSet<object>();
  readonly #copies = new WeakMap<object, object>();

  constructor(onProgress: () => void) {
    const completeCallback = (value: unknown): unknown => value instanceof Object && this.#closed.add(value);
    const follow = async (): Promise<void> => {
      const { parse } = callReading.value ?? (await callReading.load()!);
      for await (this.#live of parse(this.#pieces(), { completeCallback })) onProgress();
    };
    follow().catch(() => {}); // What is wrong with the text is told by the strict parse at its end.
  }

  write(delta: string): void {
    this.tooDeep = this.#measure(delta) > MAX_DEPTH;
    if (this.tooDeep) return;
    this.#unread += delta;
    this.#wake?.();
  }

  /** The arguments so far. Only containers that changed since the last read are new objects. */
  get value(): JsonObject | undefined {
    return isObject(this.#live) ? (this.#freeze(this.#live) as JsonObject) : undefined;
  }

  /** It never ends: when the call lets go of this object, the waiting parser is collected with it. */
  async *#pieces(): AsyncGenerator<string> {
    for (;;) {
      if (!this.#unread) await new Promise<void>((resolve) => (this.#wake = resolve));
      const piece = this.#unread;
      this.#unread = '';
      yield piece;
    }
  }

  #freeze(live: unknown): unknown {
    if (!(live instanceof Object)) return live;
    const previous = this.#copies.get(live);
    if (this.#closed.has(live) && (!previous || this.#closed.has(previous))) return previous ?? live;

    let copy: object;
    let same: boolean;
    if (Array.isArray(live)) {
      // Of the items seen before, only the last can have grown.
      const before = (previous ?? []) as unknown[];
      const settled = Math.max(0, before.length - 1);
      const rest = live.slice(settled).map((item) => this.#freeze(item));
      same = live.length === before.length && rest[0] === before[settled];
      copy = before.slice(0, settled).concat(rest);
    } else {
      const entries = Object.entries(live).map(([key, item]) => [key, this.#freeze(item)] as const);
      same = entries.every(([key, item]) => (previous as JsonObject | undefined)?.[key] === item);
      copy = Object.fromEntries(entries);
    }
    if (previous && same) copy = previous;
    if (this.#closed.has(live)) this.#closed.add(copy);
    this.#copies.set(live, copy);
    return copy;
  }
}

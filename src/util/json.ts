export type JsonObject = Record<string, unknown>;

export const MAX_DEPTH = 256;
/** The most characters in one event. */
export const MAX_SIZE = 64 * 2 ** 20;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The value if it is a string with something in it. */
export const nonEmpty = (value: unknown): string | undefined =>
  typeof value === 'string' && value ? value : undefined;

/** A string as it is, `undefined` as nothing, and anything else as JSON. */
export const toText = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value) ?? '');

/** A copy as it would arrive over the wire: no proxies, and nothing shared with its owner. */
export const toPlain = <T>(value: T): T => (value === undefined ? value : JSON.parse(JSON.stringify(value)));

/** The value of a JSON text, or `undefined` if it is not one. */
export function tryParse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A copy without the fields that are `undefined`. */
export function defined<T extends object>(object: T): T {
  const copy = {} as T;
  for (const key in object) if (object[key] !== undefined) copy[key] = object[key];
  return copy;
}

const isPlainObject = (value: unknown): value is JsonObject =>
  isObject(value) && Object.getPrototypeOf(value) === Object.prototype;

/** Returns a value equal to `next`, in which every part that did not change is the very part of `previous`. */
export function reuseUnchanged<T>(previous: unknown, next: T): T {
  if (previous === next) return next;
  if (Array.isArray(previous) && Array.isArray(next)) return reuseItems(previous, next) as T;
  if (!isPlainObject(previous) || !isPlainObject(next)) return next;
  const keys = Object.keys(next);
  const values = keys.map((key) => reuseUnchanged(previous[key], next[key]));
  const same =
    keys.length === Object.keys(previous).length &&
    keys.every((key, i) => key in previous && previous[key] === values[i]);
  if (same) return previous as T;
  return Object.fromEntries(keys.map((key, i) => [key, values[i]])) as T;
}

/** A patch changes one item of a long array and shares the rest, so shared items are passed over without a call. */
function reuseItems(previous: unknown[], next: unknown[]): unknown[] {
  const items = next.slice();
  let same = items.length === previous.length;
  for (let i = 0; i < items.length; i++) {
    if (items[i] === previous[i]) continue;
    items[i] = reuseUnchanged(previous[i], items[i]);
    same &&= items[i] === previous[i];
  }
  return same ? previous : items;
}

function hasEqualItems(a: unknown[], b: unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    if (a[i] !== b[i] && !deepEqual(a[i], b[i])) return false;
  }
  return true;
}

export function deepEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a) && Array.isArray(b)) return hasEqualItems(a, b);
  if (!isPlainObject(a) || !isPlainObject(b)) return false;
  const keys = Object.keys(b);
  return keys.length === Object.keys(a).length && keys.every((key) => key in a && deepEqual(a[key], b[key]));
}

/**
 * Returns a function that takes a JSON text piece by piece, and returns how many containers are open. Once the
 * count passes `limit` it stays there. It reads the text, so deep JSON is refused before a parser builds anything.
 */
export function depthMeter(limit = MAX_DEPTH): (text: string) => number {
  let depth = 0;
  let quoted = false;
  let escaped = false;
  return (text) => {
    for (let i = 0; i < text.length && depth <= limit; i++) {
      const char = text[i];
      if (escaped) escaped = false;
      else if (char === '"') quoted = !quoted;
      else if (quoted) escaped = char === '\\';
      else if (char === '{' || char === '[') depth++;
      else if (char === '}' || char === ']') depth--;
    }
    return depth;
  };
}

export const isTooDeep = (json: string, limit = MAX_DEPTH): boolean =>
  json.length > limit && depthMeter(limit)(json) > limit;

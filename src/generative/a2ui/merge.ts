import { deepEqual, isObject, type JsonObject } from '../../util/json.js';

/** Four versions of a surface's data, or of one place in it. */
export interface Versions {
  /** The agent's, when it last spoke. */
  before: unknown;
  /** The agent's now. */
  after: unknown;
  /** On screen, with whatever has been typed. */
  shown: unknown;
  /** On screen when the last action went to the agent. */
  sent: unknown;
}

function at(container: unknown, key: string | number): unknown {
  const holds = typeof container === 'object' && container !== null && Object.hasOwn(container, key);
  return holds ? (container as JsonObject)[key] : undefined;
}

/** Takes the agent's changes, except where a person has entered something that the agent has not been sent. */
export function merge({ before, after, shown, sent }: Versions): unknown {
  if (deepEqual(before, after)) return shown;
  if (deepEqual(before, shown)) return after;

  const mergeAt = (key: string | number): unknown =>
    merge({ before: at(before, key), after: at(after, key), shown: at(shown, key), sent: at(sent, key) });
  if (isObject(shown) && isObject(after)) {
    const entries = Object.keys({ ...after, ...shown }).map((key) => [key, mergeAt(key)]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  // A list of records is the rows of a template. Any other list is one value, such as a choice.
  if (Array.isArray(shown) && Array.isArray(after) && after.some(isObject))
    return after.map((_, row) => mergeAt(row));
  return deepEqual(shown, sent) ? after : shown;
}

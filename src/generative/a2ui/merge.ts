import { deepEqual, isObject, type JsonObject } from '../../util/json.js';
import { matchRows } from './rows.js';

/** Four versions of a surface's data, or of one place in it. */
export interface Versions {
  /** What the agent sent last time. */
  before: unknown;
  /** What the agent has sent now. */
  after: unknown;
  /** What is on screen, with whatever has been typed. */
  shown: unknown;
  /** What was on screen when the data last went to the agent. */
  sent: unknown;
}

function valueAt(container: unknown, key: string | number): unknown {
  const hasKey = typeof container === 'object' && container !== null && Object.hasOwn(container, key);
  return hasKey ? (container as JsonObject)[key] : undefined;
}

function versionsAt(
  { before, after, shown, sent }: Versions,
  oldKey: string | number,
  newKey = oldKey,
): Versions {
  return {
    before: valueAt(before, oldKey),
    after: valueAt(after, newKey),
    shown: valueAt(shown, oldKey),
    sent: valueAt(sent, oldKey),
  };
}

/** A list of objects holds the rows of a template. Any other list is a single value, such as a multiple choice. */
function matchIfRows({ before, after, shown }: Versions): Map<number, number> | undefined {
  if (!Array.isArray(shown) || !Array.isArray(after)) return undefined;
  if (!after.some(isObject) && !shown.some(isObject)) return undefined;
  return matchRows(Array.isArray(before) ? before : [], after, shown);
}

/** Takes the agent's changes, except where a person has entered something that the agent has not been sent. */
export function merge(versions: Versions): unknown {
  const { before, after, shown, sent } = versions;
  if (deepEqual(before, after)) return shown;
  if (deepEqual(before, shown)) return after;

  if (isObject(shown) && isObject(after)) {
    const entries = Object.keys({ ...after, ...shown }).map((key) => [key, merge(versionsAt(versions, key))]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }
  const oldIndexes = matchIfRows(versions);
  if (oldIndexes) {
    return (after as unknown[]).map((row, index) => {
      const oldIndex = oldIndexes.get(index);
      return oldIndex === undefined ? row : merge(versionsAt(versions, oldIndex, index));
    });
  }
  return deepEqual(shown, sent) ? after : shown;
}

/** Returns where the row at `path` is after the merge, or `undefined` if it is gone. */
export function followRow(path: string, versions: Versions): string | undefined {
  let place = versions;
  const newKeys: string[] = [];
  for (const key of path.split('/').filter(Boolean)) {
    const oldIndexes = matchIfRows(place);
    const newKey = oldIndexes ? [...oldIndexes].find(([, old]) => old === Number(key))?.[0] : key;
    if (newKey === undefined) return undefined;
    newKeys.push(String(newKey));
    place = versionsAt(place, key, newKey);
  }
  return `/${newKeys.join('/')}`;
}

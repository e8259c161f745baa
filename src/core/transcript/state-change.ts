// What the agent did to the shared state, in a form that can be undone and redone when the branch changes.
import { deepEqual, isObject, type JsonObject } from '../../util/json.js';

/** The top-level keys that one run changed. A key that is on one side only was added or removed. */
export interface StateChange {
  /** How many entries the reply had when the run began. */
  position: number;
  before: JsonObject;
  after: JsonObject;
}

export const isStateChange = (value: unknown): boolean =>
  isObject(value) && isObject(value.before) && isObject(value.after);

export const keysOfBoth = (a: JsonObject, b: JsonObject): string[] => Object.keys({ ...a, ...b });

/** A key that no longer has its value in `from` was set by the host since, and stays as it is. */
function move(state: JsonObject, from: JsonObject, to: JsonObject): JsonObject {
  if (!isObject(state)) return state;
  const values = new Map(Object.entries(state));
  for (const key of keysOfBoth(from, to)) {
    if (!deepEqual(state[key], from[key])) continue;
    if (Object.hasOwn(to, key)) values.set(key, to[key]);
    else values.delete(key);
  }
  return Object.fromEntries(values);
}

export const undoChanges = (state: JsonObject, changes: readonly StateChange[]): JsonObject =>
  changes.reduceRight((current, { before, after }) => move(current, after, before), state);

export const redoChanges = (state: JsonObject, changes: readonly StateChange[]): JsonObject =>
  changes.reduce((current, { before, after }) => move(current, before, after), state);

import { deepEqual, isObject, type JsonObject } from '../../util/json.js';
import { keysOfBoth } from '../transcript/state-change.js';

/**
 * A rejoined run is read again from the state that it began with. The host may have set the state since, so only the
 * top-level keys that the run changes are carried over to the state that is shown.
 */
export class RejoinedState {
  #state: JsonObject;
  readonly #changedKeys = new Set<string>();

  constructor(stateAtStart: JsonObject) {
    this.#state = stateAtStart;
  }

  /** Call this with each state that the run leads to. */
  update(next: JsonObject): void {
    const previous = this.#state;
    this.#state = next;
    if (!isObject(next)) return;
    const before = isObject(previous) ? previous : {};
    for (const key of keysOfBoth(before, next)) {
      if (!deepEqual(before[key], next[key])) this.#changedKeys.add(key);
    }
  }

  /** Returns `shown` with the changes that the run has made since the last call. */
  applyTo(shown: JsonObject): JsonObject {
    const state = this.#state;
    if (!isObject(shown) || !isObject(state)) return state;
    const values = new Map(Object.entries(shown));
    for (const key of this.#changedKeys) {
      if (Object.hasOwn(state, key)) values.set(key, state[key]);
      else values.delete(key);
    }
    this.#changedKeys.clear();
    return Object.fromEntries(values);
  }
}

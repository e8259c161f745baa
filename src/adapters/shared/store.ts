import { Observable } from '../../util/observable.js';
import type { Undo } from '../../core/registry/types.js';

/** About 30 times a second. A timer rather than a frame, as there may be no screen to wait for. */
const PACE_MS = 32;

/** A value that a framework can watch. `get` gives the same object until a listener has been called. */
export interface Store<T> {
  get(): T;
  subscribe(listener: () => void): Undo;
  /** Looks for a change at once, for one that must not wait. */
  refresh(): void;
}

/**
 * A store over something that may change a thousand times a second. The first change is passed on at
 * once and those that follow in batches. `read` returns `previous` if there is nothing new.
 */
export function pacedStore<T>(read: (previous?: T) => T, watch: (changed: () => void) => Undo[]): Store<T> {
  const listeners = new Observable();
  let value: T | undefined;
  let watchers = 0;
  let unwatch: Undo[] = [];
  let resting = false;
  let missed = false;

  function refresh(): void {
    const previous = value;
    value = read(previous);
    if (value !== previous) listeners.notify();
  }

  function changed(): void {
    missed = true;
    if (resting || !watchers) return;
    resting = true;
    void Promise.resolve().then(() => {
      missed = false;
      setTimeout(() => {
        resting = false;
        if (missed) changed();
      }, PACE_MS);
      refresh();
    });
  }

  return {
    get: () => (watchers ? value! : (value = read(value))),
    refresh,
    subscribe(listener) {
      const unsubscribe = listeners.subscribe(listener);
      if (!watchers++) {
        unwatch = watch(changed);
        refresh();
      }
      return () => {
        unsubscribe();
        if (!--watchers) for (const undo of unwatch) undo();
      };
    },
  };
}

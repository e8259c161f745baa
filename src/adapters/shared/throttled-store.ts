import type { Undo } from '../../core/registry/types.js';
import { Observable } from '../../util/observable.js';

/** About 30 updates a second. This is a timer and not an animation frame, because there may be no screen. */
const INTERVAL_MS = 32;

/** A value that a framework can watch. `get` returns the same object until the listeners have been called. */
export interface Store<T> {
  get(): T;
  subscribe(listener: () => void): Undo;
  /** Checks for a change at once, without waiting for the throttle. */
  refresh(): void;
}

/**
 * A store over a source that may change a thousand times a second. The first change is passed on in a microtask,
 * and later ones once per interval. `read` must return `previous` if nothing has changed.
 */
export function throttledStore<T>(
  read: (previous?: T) => T,
  watchSource: (onChange: () => void) => Undo[],
): Store<T> {
  const listeners = new Observable();
  let value: T | undefined;
  let listenerCount = 0;
  let sourceSubscriptions: Undo[] = [];
  let isThrottled = false;
  let hasPendingChange = false;

  function refresh(): void {
    const previous = value;
    value = read(previous);
    if (value !== previous) listeners.notify();
  }

  function onChange(): void {
    hasPendingChange = true;
    if (isThrottled || listenerCount === 0) return;
    isThrottled = true;
    void Promise.resolve().then(() => {
      hasPendingChange = false;
      setTimeout(endInterval, INTERVAL_MS);
      refresh();
    });
  }

  function endInterval(): void {
    isThrottled = false;
    if (hasPendingChange) onChange();
  }

  return {
    get() {
      // Without a listener the source is not watched, so the value may be stale.
      if (listenerCount === 0) value = read(value);
      return value!;
    },
    refresh,
    subscribe(listener) {
      const unsubscribe = listeners.subscribe(listener);
      listenerCount++;
      if (listenerCount === 1) {
        sourceSubscriptions = watchSource(onChange);
        refresh();
      }
      return () => {
        unsubscribe();
        listenerCount--;
        if (listenerCount === 0) for (const undo of sourceSubscriptions) undo();
      };
    },
  };
}

import { isObject } from '../../util/json.js';
import { withTimeout } from '../../util/timers.js';
import type { StoredThread, ThreadStore, ThreadUpdate } from '../ports/thread-store.js';

/** A call that takes this long is given up, so that a store that never answers cannot hold up every later one. */
const GIVE_UP_MS = 30_000;

function inTime<T>(call: Promise<T>): Promise<T> {
  return withTimeout(Promise.resolve(call), GIVE_UP_MS, () =>
    Promise.reject(new Error('the store did not answer.')),
  );
}

/** Calls a host's `load`, and throws if it does not answer, or not as the contract says. */
export async function loadThread(
  store: ThreadStore,
  id: string,
  signal: AbortSignal,
): Promise<StoredThread | undefined> {
  const stored = await inTime(store.load(id, { signal }));
  if (stored === undefined || stored === null) return undefined;
  if (!Number.isInteger(stored.revision) || !isObject(stored.records)) {
    throw new TypeError(
      'threadStore.load must resolve to { revision, records }, with a number and an object.',
    );
  }
  return stored;
}

/** The same for `save`. */
export async function saveThread(store: ThreadStore, id: string, update: ThreadUpdate): Promise<boolean> {
  const saved = await inTime(store.save(id, update));
  if (typeof saved !== 'boolean') throw new TypeError('threadStore.save must resolve to true or false.');
  return saved;
}

export const deleteThread = (store: ThreadStore, id: string): Promise<void> => inTime(store.delete(id));

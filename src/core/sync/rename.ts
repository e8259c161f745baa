import type { LocalStore } from '../ports/local-store.js';
import type { ThreadStore } from '../ports/thread-store.js';
import { isObject } from '../../util/json.js';
import { loadThread, saveThread } from './host-store.js';
import { findProblem } from './records.js';

const MAX_ATTEMPTS = 5;

/** Renames a thread in a store without opening it. Resolves to `false` if the store does not have it. */
export async function renameStored(
  store: ThreadStore | LocalStore,
  id: string,
  title: string,
): Promise<boolean> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const stored = await loadThread(store, id, new AbortController().signal);
    if (!stored) return false;
    const problem = findProblem(stored.records.meta);
    if (problem) throw new Error(`The conversation was not renamed: ${problem.message}`);

    const update = { revision: stored.revision + 1, title, records: { title } };
    const { meta } = stored.records;
    // This browser's store can keep the thread's place in the list.
    const saved =
      'openChannel' in store && isObject(meta)
        ? await store.save(id, update, { updatedAt: meta.updatedAt as number, empty: false })
        : await saveThread(store, id, update);
    if (saved) return true;
  }
  throw new Error('The conversation was not renamed: the store keeps refusing to save.');
}

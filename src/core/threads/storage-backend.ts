import { messageOf } from '../../protocol/problems.js';
import { loadOnce } from '../../util/load-once.js';
import type { LocalStore } from '../ports/local-store.js';
import type { Ports } from '../ports/ports.js';
import type { ThreadStore } from '../ports/thread-store.js';
import type { SyncOwner, ThreadSync } from '../sync/thread-sync.js';
import type { Thread } from './thread.js';

/** The code that stores threads could not be fetched. Unlike a failure of the store itself, that is likely to pass. */
export class BackendLoadError extends Error {}

function failToLoad(cause: unknown): never {
  throw new BackendLoadError(messageOf(cause), { cause });
}

const loadLocalSync = loadOnce(() => import('../sync/local-sync.js'));
const loadHostSync = loadOnce(() => import('../sync/host-sync.js').catch(failToLoad));

interface Backend<Kind, Store> {
  readonly kind: Kind;
  /** Fetches its code. It rejects with a `BackendLoadError`, and the next call then tries again. */
  load(): Promise<unknown>;
  store(): Promise<Store>;
  /** `isNew` means that the chat has just made up the thread's id. */
  createSync(thread: Thread, owner: SyncOwner, isNew: boolean): Promise<ThreadSync>;
}

/** Where a repository keeps its threads. The code of either kind is loaded on first use. */
export type StorageBackend = Backend<'local', LocalStore> | Backend<'host', ThreadStore>;

/** This browser's store for one value of `persist`. */
export function localBackend(ports: Ports, namespace: string): StorageBackend {
  // Both are loaded before the last thread is looked up, so that no other chat can take it while this one waits.
  const load = loadOnce(() =>
    Promise.all([ports.openLocalStore(namespace), loadLocalSync()]).catch(failToLoad),
  );
  return {
    kind: 'local',
    load,
    async store() {
      const [store] = await load();
      return store;
    },
    async createSync(thread, owner) {
      const [store, { LocalSync }] = await load();
      return new LocalSync(store, thread, owner, ports);
    },
  };
}

/** The host's `threadStore`. `current` gives the object that is set at that moment. */
export function hostBackend(ports: Ports, current: () => ThreadStore): StorageBackend {
  return {
    kind: 'host',
    load: loadHostSync,
    store: async () => current(),
    async createSync(thread, owner, isNew) {
      const { HostSync } = await loadHostSync();
      return new HostSync(current, thread, owner, { isNew, onPageHidden: ports.onPageHidden });
    },
  };
}

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;

/** Keeps trying to fetch a backend's code. Resolves to `true` when it has, or to `false` once `isWanted` says no. */
export async function retryLoading(
  backend: StorageBackend,
  ports: Ports,
  isWanted: () => boolean,
): Promise<boolean> {
  for (let delay = FIRST_RETRY_MS; ; delay = Math.min(delay * 2, LAST_RETRY_MS)) {
    await ports.waitForNetwork(delay, new AbortController().signal);
    if (!isWanted()) return false;
    try {
      await backend.load();
      return isWanted();
    } catch {
      // The first failure has been reported.
    }
  }
}

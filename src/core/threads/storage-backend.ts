import { loadOnce } from '../../util/load-once.js';
import type { LocalStore } from '../ports/local-store.js';
import type { Ports } from '../ports/ports.js';
import type { ThreadStore } from '../ports/thread-store.js';
import type { SyncOwner, ThreadSync } from '../sync/thread-sync.js';
import type { Thread } from './thread.js';

const loadLocalSync = loadOnce(() => import('../sync/local-sync.js'));
const loadHostSync = loadOnce(() => import('../sync/host-sync.js'));

interface Backend<Kind, Store> {
  readonly kind: Kind;
  store(): Promise<Store>;
  /** `isNew` means that the chat has just made up the thread's id. */
  createSync(thread: Thread, owner: SyncOwner, isNew: boolean): Promise<ThreadSync>;
}

/** Where a repository keeps its threads. The code of either kind is loaded on first use. */
export type StorageBackend = Backend<'local', LocalStore> | Backend<'host', ThreadStore>;

/** This browser's store for one value of `persist`. */
export function localBackend(ports: Ports, namespace: string): StorageBackend {
  // Both are loaded before the last thread is looked up, so that no other chat can take it while this one waits.
  const load = loadOnce(() => Promise.all([ports.openLocalStore(namespace), loadLocalSync()]));
  return {
    kind: 'local',
    async store() {
      const [store] = await load();
      return store;
    },
    async createSync(thread, owner) {
      const [store, { LocalSync }] = await load();
      return new LocalSync(store, thread, owner);
    },
  };
}

/** The host's `threadStore`. `current` gives the object that is set at that moment. */
export function hostBackend(current: () => ThreadStore): StorageBackend {
  return {
    kind: 'host',
    store: async () => current(),
    async createSync(thread, owner, isNew) {
      const { HostSync } = await loadHostSync();
      return new HostSync(current, thread, owner, isNew);
    },
  };
}

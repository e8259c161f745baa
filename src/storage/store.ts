import type { ThreadStore } from '../core/thread/shelf.js';
import { type Database, openDatabase, recordsOf } from './database.js';
import { Link, tellTabs } from './link.js';

const stores = new Map<string, ThreadStore>();

function createStore(name: string): ThreadStore {
  let connection: Promise<Database> | undefined;
  const forget = (): void => (connection = undefined);
  const connect = (): Promise<Database> =>
    (connection ??= openDatabase(name, forget).catch((error: unknown) => {
      forget();
      throw error;
    }));
  /** The threads that chats in this page have open, or are about to. */
  const taken = new Set<string>();

  return {
    async list() {
      const rows = await (await connect()).getAll('threads');
      return rows
        .filter(
          ({ empty, title, updatedAt }) =>
            !empty && typeof title === 'string' && typeof updatedAt === 'number',
        )
        .map(({ id, title, updatedAt }) => ({ id, title, updatedAt }));
    },

    async delete(id) {
      const transaction = (await connect()).transaction(['threads', 'records', 'last'], 'readwrite');
      const [threads, records, last] = [
        transaction.objectStore('threads'),
        transaction.objectStore('records'),
        transaction.objectStore('last'),
      ];
      const deletions =
        id === undefined
          ? [threads.clear(), records.clear(), last.clear()]
          : [threads.delete(id), records.delete(recordsOf(id))];
      await Promise.all([...deletions, transaction.done]);
      tellTabs(name, { type: 'changed', threadId: id });
    },

    async open(thread, agentId, listener, reopen, fail) {
      const database = await connect();
      const last = await database.get('last', agentId);
      if (typeof last === 'string' && !taken.has(last)) reopen(last);
      const { id } = thread;
      taken.add(id);
      const link = new Link(database, thread, listener, fail, () => taken.delete(id));
      await link.load();
      if (link.healthy && last !== id) await database.put('last', id, agentId).catch(fail);
      return link;
    },
  };
}

/** Each namespace is a database of its own, so that none can see another's threads. */
export function storeFor(namespace: string): ThreadStore {
  const store = stores.get(namespace) ?? createStore(`copilot-chat:${namespace}`);
  stores.set(namespace, store);
  return store;
}

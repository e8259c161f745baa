import { type IDBPTransaction, unwrap, wrap } from 'idb';
import type { Listing, LocalStore, TabChannel, TabListener } from '../../core/ports/local-store.js';
import type { ListOptions, StoredThread, ThreadPage, ThreadUpdate } from '../../core/ports/thread-store.js';
import { listThreads } from '../list-threads.js';
import {
  type Database,
  openDatabase,
  type RecordRow,
  recordsAfter,
  recordsOf,
  type Schema,
  type ThreadRow,
} from './database.js';
import { clearDraftBackups, readDraftBackup, removeDraftBackup } from './draft-backup.js';
import { migrateFormat1 } from './migrate-format-1.js';
import { broadcast, openTabChannel } from './tab-channel.js';

type ReadTransaction = IDBPTransaction<Schema, ['threads', 'records']>;
type WriteTransaction = IDBPTransaction<Schema, ['threads', 'records'], 'readwrite'>;

/** The browser copies rows in the task that asks for them or receives them, so a long thread goes in batches. */
const BATCH_ROWS = 500;

const toRecords = (rows: RecordRow[]): Record<string, unknown> =>
  Object.fromEntries(rows.map(({ key, value }) => [key, value]));

async function readRows(transaction: ReadTransaction, threadId: string): Promise<RecordRow[]> {
  const rows: RecordRow[] = [];
  for (;;) {
    const range = recordsOf(threadId, rows.at(-1)?.key);
    const batch = await transaction.objectStore('records').getAll(range, BATCH_ROWS);
    rows.push(...batch);
    if (batch.length < BATCH_ROWS) return rows;
  }
}

/** Writes a thread's row and records. All of it is kept, or none of it. */
async function commit(
  transaction: WriteTransaction,
  row: ThreadRow,
  records: Record<string, unknown>,
): Promise<void> {
  const { id: threadId, revision } = row;
  try {
    // A promise for every row would cost more than writing it. A row that fails aborts the transaction anyway.
    const store = unwrap(transaction.objectStore('records'));
    for (const [index, [key, value]] of Object.entries(records).entries()) {
      const request = store.put({ threadId, key, revision, value });
      // Waiting for a request of its own keeps a transaction open.
      if ((index + 1) % BATCH_ROWS === 0) await wrap(request);
    }
    await transaction.objectStore('threads').put(row);
  } catch (error) {
    // A request that failed has aborted the transaction, and the requests after it say only that.
    if (transaction.error) throw transaction.error;
    transaction.abort();
    throw error;
  }
  await transaction.done;
}

/** The threads of one namespace, in a database of their own, so that no namespace can see another's. */
class IndexedDbStore implements LocalStore {
  #connection?: Promise<Database>;
  readonly #openInPage = new Set<string>();

  constructor(private readonly name: string) {}

  async list(options: ListOptions): Promise<ThreadPage> {
    const database = await this.#connect();
    return listThreads(await database.getAll('threads'), options);
  }

  async load(id: string): Promise<StoredThread | undefined> {
    await this.#saveDraftBackup(id);
    const database = await this.#connect();
    const transaction: ReadTransaction = database.transaction(['threads', 'records']);
    const [row, rows] = await Promise.all([
      transaction.objectStore('threads').get(id),
      readRows(transaction, id),
    ]);
    if (!row) return undefined;
    if (row.version === 1) {
      await this.#migrate(id);
      return this.load(id);
    }
    return { revision: row.revision, records: toRecords(rows.filter(({ value }) => value !== null)) };
  }

  async loadChanges(id: string, revision: number): Promise<StoredThread | undefined> {
    const database = await this.#connect();
    const transaction = database.transaction(['threads', 'records']);
    const [row, rows] = await Promise.all([
      transaction.objectStore('threads').get(id),
      transaction.objectStore('records').index('revision').getAll(recordsAfter(id, revision)),
    ]);
    return row && { revision: row.revision, records: toRecords(rows) };
  }

  async save(id: string, { revision, title, records }: ThreadUpdate, listing?: Listing): Promise<boolean> {
    const transaction = await this.#beginWrite();
    const stored = await transaction.objectStore('threads').get(id);
    if ((stored?.revision ?? 0) !== revision - 1) return false;
    await commit(
      transaction,
      { id, title, revision, updatedAt: Date.now(), empty: false, ...listing },
      records,
    );
    if ('draft' in records) removeDraftBackup(this.name, id);
    return true;
  }

  async delete(id: string): Promise<void> {
    removeDraftBackup(this.name, id);
    const transaction = await this.#beginWrite();
    await Promise.all([
      transaction.objectStore('threads').delete(id),
      transaction.objectStore('records').delete(recordsOf(id)),
      transaction.done,
    ]);
    broadcast(this.name, { type: 'changed', threadId: id });
  }

  async clear(): Promise<void> {
    clearDraftBackups(this.name);
    const names = ['threads', 'records', 'last'] as const;
    const database = await this.#connect();
    const transaction = database.transaction(names, 'readwrite');
    await Promise.all([...names.map((name) => transaction.objectStore(name).clear()), transaction.done]);
    broadcast(this.name, { type: 'changed' });
  }

  async getLastThread(agentId: string): Promise<string | undefined> {
    const database = await this.#connect();
    const id = await database.get('last', agentId);
    return typeof id === 'string' ? id : undefined;
  }

  async setLastThread(agentId: string, id: string): Promise<void> {
    const database = await this.#connect();
    await database.put('last', id, agentId);
  }

  openChannel(id: string, listener: TabListener): TabChannel {
    const channel = openTabChannel(this.name, id, listener);
    this.#openInPage.add(id);
    const close = (): void => {
      channel.close();
      this.#openInPage.delete(id);
    };
    return { ...channel, close };
  }

  isOpenInPage(id: string): boolean {
    return this.#openInPage.has(id);
  }

  /** Moves the draft that a closing page left behind into the database. It may be all that the thread has. */
  async #saveDraftBackup(id: string): Promise<void> {
    const draft = readDraftBackup(this.name, id);
    if (draft === undefined) return;
    try {
      const transaction = await this.#beginWrite();
      const stored = await transaction.objectStore('threads').get(id);
      const row = stored ?? { id, title: '', updatedAt: Date.now(), revision: 0, empty: true };
      await commit(transaction, { ...row, revision: row.revision + 1 }, { draft });
      removeDraftBackup(this.name, id);
    } catch {
      // A database that is full can still be read. The backup stays for the next load.
    }
  }

  /** Rewrites a thread of the first release in one transaction, so a migration that is cut off changes nothing. */
  async #migrate(id: string): Promise<void> {
    const transaction = await this.#beginWrite();
    const [stored, rows] = await Promise.all([
      transaction.objectStore('threads').get(id),
      transaction.objectStore('records').getAll(recordsOf(id)),
    ]);
    if (stored?.version !== 1) return; // Another tab was first.
    const { version: _, ...row } = stored;
    await commit(
      transaction,
      { ...row, revision: row.revision + 1 },
      migrateFormat1(toRecords(rows), row.updatedAt),
    );
  }

  async #beginWrite(): Promise<WriteTransaction> {
    const database = await this.#connect();
    const transaction = database.transaction(['threads', 'records'], 'readwrite');
    transaction.done.catch(() => {}); // A failure also reaches the caller through its requests.
    return transaction;
  }

  /** A browser may close a connection without a word, as Safari does after a while in the background. */
  async #connect(): Promise<Database> {
    const connection = this.#openConnection();
    const database = await connection;
    try {
      database.transaction('last');
      return database;
    } catch {
      if (this.#connection === connection) this.#connection = undefined;
      return this.#openConnection();
    }
  }

  #openConnection(): Promise<Database> {
    const forget = (): void => {
      this.#connection = undefined;
    };
    this.#connection ??= openDatabase(this.name, forget).catch((error: unknown) => {
      forget();
      throw error;
    });
    return this.#connection;
  }
}

const stores = new Map<string, LocalStore>();

/** The chats of a page share one store, and so one connection, for each namespace. */
export function indexedDbStore(namespace: string): LocalStore {
  const store = stores.get(namespace) ?? new IndexedDbStore(`copilot-chat:${namespace}`);
  stores.set(namespace, store);
  return store;
}

import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { ThreadSummary } from '../../core/ports/thread-store.js';

/**
 * The version of the database, which is not the version of the records in it. Version 2 has the same object stores
 * as version 1. It was raised to close the connections of the first release, which would damage format 2.
 */
const DATABASE_VERSION = 2;

/**
 * An open waits without end behind an upgrade or a deletion that another tab is holding up, so it is given up after
 * three seconds. Those are counted in ticks: a page that was busy all that time has had only one.
 */
const BLOCKED_TICK_MS = 250;
const BLOCKED_TICKS = 12;

export interface ThreadRow extends ThreadSummary {
  /** Counts the saves of the thread. */
  revision: number;
  /** The thread has only a draft or state so far, and is not listed. */
  empty: boolean;
  /** Only rows of the first release have this. It is 1, and goes when the thread is migrated. */
  version?: number;
}

export interface RecordRow {
  threadId: string;
  key: string;
  /** The save that last wrote it, so that a tab can ask for what it has not seen. */
  revision: number;
  /** `null` for a record that was removed. */
  value: unknown;
}

export interface Schema extends DBSchema {
  threads: { key: string; value: ThreadRow };
  records: { key: [string, string]; value: RecordRow; indexes: { revision: [string, number] } };
  /** The id of the thread that was last open, by agent. */
  last: { key: string; value: string };
}

export type Database = IDBPDatabase<Schema>;

function createStores(database: Database): void {
  database.createObjectStore('threads', { keyPath: 'id' });
  database.createObjectStore('last');
  const records = database.createObjectStore('records', { keyPath: ['threadId', 'key'] });
  records.createIndex('revision', ['threadId', 'revision']);
}

function explain(error: Error): Error {
  return error.name === 'VersionError'
    ? new Error('it was stored by a newer release.', { cause: error })
    : error;
}

/** Opens a namespace's database. `onClose` is called when the connection is gone, and a new one is needed. */
export function openDatabase(name: string, onClose: () => void): Promise<Database> {
  return new Promise((resolve, reject) => {
    const opening = openDB<Schema>(name, DATABASE_VERSION, {
      upgrade(database) {
        if (!database.objectStoreNames.length) createStores(database);
      },
      // A newer release, or the host, wants the database. This page must not stand in its way.
      blocking() {
        void opening.then((database) => database.close());
        onClose();
      },
      terminated: onClose,
    });
    let ticks = 0;
    const timer = setInterval(() => {
      ticks++;
      if (ticks < BLOCKED_TICKS) return;
      clearInterval(timer);
      reject(new Error('the database is blocked by another tab.'));
    }, BLOCKED_TICK_MS);
    opening.then(resolve, (error: Error) => reject(explain(error))).finally(() => clearInterval(timer));
  });
}

/** The keys of one thread's records, or of those after the record `afterKey`. An array sorts after any string. */
export const recordsOf = (threadId: string, afterKey?: string): IDBKeyRange =>
  IDBKeyRange.bound(afterKey === undefined ? [threadId] : [threadId, afterKey], [threadId, []], true);

/** In the `revision` index, the records of one thread that were written after a revision. */
export const recordsAfter = (threadId: string, revision: number): IDBKeyRange =>
  IDBKeyRange.bound([threadId, revision], [threadId, []], true);

import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { type RecordRow, type ThreadRow, VERSION } from './format.js';

interface Stores extends DBSchema {
  threads: { key: string; value: ThreadRow };
  records: { key: [string, string]; value: RecordRow; indexes: { revision: [string, number] } };
  /** The id of the thread that was last open, by agent. */
  last: { key: string; value: string };
}
export type Database = IDBPDatabase<Stores>;

/** An open waits without end behind an upgrade or a deletion that another tab is holding up. */
const BLOCKED_MS = 3000;

/** Opens a namespace's database. `onClose` hears when the connection is gone, and a new one is needed. */
export function openDatabase(name: string, onClose: () => void): Promise<Database> {
  return new Promise((resolve, reject) => {
    const opening = openDB<Stores>(name, VERSION, {
      upgrade(database) {
        database.createObjectStore('threads', { keyPath: 'id' });
        database.createObjectStore('last');
        database
          .createObjectStore('records', { keyPath: ['threadId', 'key'] })
          .createIndex('revision', ['threadId', 'revision']);
      },
      // A newer release, or the host, wants the database: this page must not stand in its way.
      blocking() {
        void opening.then((database) => database.close());
        onClose();
      },
      terminated: onClose,
    });
    const timer = setTimeout(() => reject(new Error('the database is blocked by another tab.')), BLOCKED_MS);
    opening
      .then(resolve, (error: Error) =>
        reject(
          error.name === 'VersionError'
            ? new Error('it was stored by a newer release.', { cause: error })
            : error,
        ),
      )
      .finally(() => clearTimeout(timer));
  });
}

/** Every record of one thread. An array sorts after any string. */
export const recordsOf = (threadId: string): IDBKeyRange => IDBKeyRange.bound([threadId], [threadId, []]);

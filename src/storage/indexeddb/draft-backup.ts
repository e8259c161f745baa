// A page that is closing cannot finish an IndexedDB transaction, but it can write to localStorage. What was typed
// since the last save waits there until its thread is next loaded.

const keyOf = (databaseName: string, threadId: string): string => `${databaseName}\n${threadId}`;

/** localStorage may be blocked or full. That costs a few keystrokes at most, so it is not reported. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function writeDraftBackup(databaseName: string, threadId: string, text: string): void {
  withStorage((storage) => storage.setItem(keyOf(databaseName, threadId), text));
}

export function readDraftBackup(databaseName: string, threadId: string): string | undefined {
  return withStorage((storage) => storage.getItem(keyOf(databaseName, threadId))) ?? undefined;
}

export function removeDraftBackup(databaseName: string, threadId: string): void {
  withStorage((storage) => storage.removeItem(keyOf(databaseName, threadId)));
}

export function clearDraftBackups(databaseName: string): void {
  const prefix = keyOf(databaseName, '');
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(prefix)) storage.removeItem(key);
  });
}

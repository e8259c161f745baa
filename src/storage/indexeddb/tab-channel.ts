import type { TabChannel, TabListener } from '../../core/ports/local-store.js';
import { removeDraftBackup, writeDraftBackup } from './draft-backup.js';

/** What tabs tell each other. A notice without a thread is about all of them. */
interface Notice {
  type: 'changed' | 'stop';
  threadId?: string;
}

/** Tells every tab that uses a database, this one included. */
export function broadcast(databaseName: string, notice: Notice): void {
  const channel = new BroadcastChannel(databaseName);
  channel.postMessage(notice);
  channel.close();
}

function requestLock(name: string, signal: AbortSignal): Promise<() => void> {
  const nothingToRelease = (): void => {};
  // Pages served over plain HTTP have no locks. They save all the same, but their tabs do not take turns.
  if (!isSecureContext) return Promise.resolve(nothingToRelease);
  return new Promise((granted) => {
    // The browser holds the lock until the callback's promise resolves.
    const hold = (): Promise<void> => new Promise((release) => granted(release));
    navigator.locks.request(name, { signal }, hold).catch(() => granted(nothingToRelease));
  });
}

/** Joins the tabs that have a thread open, through a broadcast channel and a web lock. */
export function openTabChannel(databaseName: string, threadId: string, listener: TabListener): TabChannel {
  const channel = new BroadcastChannel(databaseName);
  channel.onmessage = ({ data }: MessageEvent<Notice>) => {
    if (data.threadId !== undefined && data.threadId !== threadId) return;
    if (data.type === 'stop') listener.onStop();
    else listener.onChanged();
  };

  return {
    lock: (signal) => requestLock(`${databaseName}\n${threadId}`, signal),
    post: (type) => channel.postMessage({ type, threadId } satisfies Notice),
    backUpDraft: (text) => writeDraftBackup(databaseName, threadId, text),
    dropDraftBackup: () => removeDraftBackup(databaseName, threadId),
    close: () => channel.close(),
  };
}

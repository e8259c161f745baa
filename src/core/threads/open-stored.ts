import type { Ports } from '../ports/ports.js';
import type { SharedThread } from '../run/leadership.js';
import type { RunLoop } from '../run/run-loop.js';
import { loadFailure } from '../sync/load-failure.js';
import type { SyncListener } from '../sync/thread-sync.js';
import type { LastVisit } from './last-visit.js';
import { BackendLoadError, retryLoading } from './storage-backend.js';
import type { ThreadRepository } from './thread-repository.js';

export interface Opening {
  /** The run loop of the thread to open. */
  loop: RunLoop;
  agentId: string;
  /** The chat has just made up the thread's id. */
  isNew: boolean;
  repository: ThreadRepository;
  lastVisit: LastVisit;
  ports: Ports;
  isStillOpen(): boolean;
  /** This thread was open on the last visit, and may take the place of a new one. */
  onLastThread(id: string): void;
  /** The code that stores threads could not be fetched at first, and has now arrived. */
  onBackendLoaded(): void;
}

const syncListenerFor = (loop: RunLoop): SyncListener => ({
  isLeading: () => loop.leadership.leading,
  isRestoring: () => loop.isRestoring,
  onRemoteChange: () => loop.onRemoteChange(),
  onRemoteStop: () => loop.onRemoteStop(),
});

/**
 * Connects a thread to its store. If that fails, it resolves to nothing, and the thread goes on in memory.
 * It rejects only if the host's store may have a history, without which nothing must be sent.
 */
export async function openStored(opening: Opening): Promise<SharedThread | undefined> {
  const { loop, agentId, isNew, repository, lastVisit, isStillOpen } = opening;
  const { thread } = loop;
  try {
    const [lastId] = await Promise.all([lastVisit.findThread(agentId), repository.whenClosed(thread)]);
    if (!isStillOpen() && thread.isBlank) return undefined;
    if (lastId && isStillOpen()) opening.onLastThread(lastId);
    const sync = await repository.open(thread, syncListenerFor(loop), isNew);
    if (isStillOpen() && repository.isSaving(thread)) await lastVisit.noteOpened(thread, agentId);
    return sync;
  } catch (error) {
    const lacksHistory = repository.backend?.kind === 'host' && !isNew && thread.transcript.isEmpty;
    if (lacksHistory) {
      repository.noteLoadFailed(thread);
      throw loadFailure(error);
    }
    repository.reportFailure(thread, error);
    if (error instanceof BackendLoadError) void waitForBackend(opening);
    return undefined;
  }
}

/** What is written meanwhile continues the stored thread. */
async function waitForBackend({ repository, ports, isStillOpen, onBackendLoaded }: Opening): Promise<void> {
  const { backend } = repository;
  const isWanted = (): boolean => isStillOpen() && backend === repository.backend;
  if (backend && (await retryLoading(backend, ports, isWanted))) onBackendLoaded();
}

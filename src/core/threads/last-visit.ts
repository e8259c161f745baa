import type { LocalStore } from '../ports/local-store.js';
import type { SyncListener } from '../sync/thread-sync.js';
import type { ThreadRepository } from './thread-repository.js';
import { Thread } from './thread.js';

/** Beside an agent's last thread, the store notes the last one that was left with a draft and no message. */
const draftPointer = (agentId: string): string => `${agentId}\ndraft`;

const NOT_OPEN: SyncListener = {
  isLeading: () => false,
  isRestoring: () => false,
  onRemoteChange() {},
  onRemoteStop() {},
};

/** What this browser's store remembers from one visit to the next. With any other store, it does nothing. */
export class LastVisit {
  #hasLoadedDraft = false;

  constructor(private readonly repository: ThreadRepository) {}

  /** The thread that was last open with an agent, unless another chat in this page has it open. */
  async findThread(agentId: string): Promise<string | undefined> {
    const store = await this.repository.localStore();
    const id = await store?.getLastThread(agentId);
    return id && !store?.isOpenInPage(id) ? id : undefined;
  }

  async noteOpened(thread: Thread, agentId: string): Promise<void> {
    const { backend } = this.repository;
    if (backend?.kind !== 'local') return;
    // Closing a thread waits for this, so this must not wait for the pending writes.
    const store = await backend.store();
    await store.setLastThread(agentId, thread.id);
    if (this.#hasLoadedDraft) return;
    this.#hasLoadedDraft = true;
    await this.#loadDraftOnlyThread(store, agentId);
  }

  noteLeft(thread: Thread, agentId: string): void {
    if (!thread.hasOnlyDraft || this.repository.isDeleted(thread)) return;
    const noting = this.repository
      .localStore()
      .then((store) => store?.setLastThread(draftPointer(agentId), thread.id));
    // A store that fails here also fails the thread's last save, which reports it.
    this.repository.waitFor(noting.catch(() => {}));
  }

  /** Brings the last draft-only thread into memory, where the next new thread finds its draft. */
  async #loadDraftOnlyThread(store: LocalStore, agentId: string): Promise<void> {
    const id = await store.getLastThread(draftPointer(agentId));
    if (!id || store.isOpenInPage(id) || this.repository.isInMemory(id)) return;
    const thread = new Thread(id);
    const sync = await this.repository.open(thread, NOT_OPEN, false);
    await sync?.close();
    if (thread.hasOnlyDraft) this.repository.checkIn(thread, Promise.resolve());
  }
}

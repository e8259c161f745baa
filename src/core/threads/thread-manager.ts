import { contentOf } from '../content.js';
import { namespaceOf } from '../options.js';
import type { Ports } from '../ports/ports.js';
import type { ListOptions, ThreadPage, ThreadStore } from '../ports/thread-store.js';
import type { SharedThread } from '../run/leadership.js';
import type { RunContext } from '../run/run-context.js';
import { RunLoop } from '../run/run-loop.js';
import { LastVisit } from './last-visit.js';
import { openStored } from './open-stored.js';
import { hostBackend, localBackend, type StorageBackend } from './storage-backend.js';
import { ThreadRepository } from './thread-repository.js';
import { Thread, type ThreadChange } from './thread.js';
import { newThreadId } from './wire-id.js';

export interface ThreadListener {
  /** The open thread has changed. */
  onChange(change: ThreadChange): void;
  /** Another thread is open. */
  onSwitch(): void;
  /** The threads are another user's now, or have all been cleared. */
  onUserChange(): void;
}

/** Where the open thread's id came from. */
type IdOrigin =
  /** Nobody named a thread. If one was open on the last visit, that is opened instead. */
  | 'generated'
  /** A new thread was asked for. */
  | 'new'
  /** The host named it, so a server may know it. */
  | 'given'
  /** It was open on the last visit, so a server may know it. */
  | 'reopened';

/**
 * Whether the open thread will have a history once it has been restored. It is `undecided` while `persist` may yet
 * put the last thread in place of a new one.
 */
export type ExpectedHistory = 'none' | 'possible' | 'undecided';

/** Knows which thread a conversation has open, and what it takes to open another: leaving, loading and replaying. */
export class ThreadManager {
  #loop!: RunLoop;
  #repository: ThreadRepository;
  #lastVisit: LastVisit;
  #unsubscribe?: () => void;
  #idOrigin: IdOrigin = 'generated';
  /** The id that the host last passed. It may be one that the chat made, and the host handed back. */
  #namedId?: string;
  #active = false;
  #hasStarted = false;
  // The options as they were last applied.
  #namespace?: string;
  #hostStore?: ThreadStore;
  #runtimeUrl?: string;

  constructor(
    private readonly context: RunContext,
    private readonly ports: Ports,
    private readonly listener: ThreadListener,
  ) {
    this.#namespace = namespaceOf(context.options);
    this.#hostStore = context.options.threadStore;
    this.#repository = this.#createRepository();
    this.#lastVisit = new LastVisit(this.#repository);
    this.#enter(new Thread(newThreadId()));
  }

  /** The run loop of the open thread. */
  get loop(): RunLoop {
    return this.#loop;
  }

  get thread(): Thread {
    return this.#loop.thread;
  }

  get saving(): boolean {
    return this.#repository.isSaving(this.thread);
  }

  /** Whether another device has deleted the open thread. */
  get deleted(): boolean {
    return this.#repository.isDeleted(this.thread);
  }

  /** Whether the conversation is in use. Until it is, nothing is loaded or replayed. */
  get active(): boolean {
    return this.#active;
  }

  activate(): void {
    if (this.#active) return;
    this.#active = true;
    this.#restore();
  }

  deactivate(): void {
    if (!this.#active) return;
    this.#active = false;
    this.#repository.waitForClose(this.thread, this.#loop.detach());
  }

  /** Opens the thread with this id. With no id, a thread that the host had named is left for a new one. */
  open(id: string | undefined): void {
    const wasNamed = this.#idOrigin === 'given' || this.#namedId === this.thread.id;
    this.#namedId = id;
    if (!id) {
      if (wasNamed) this.openNew();
      return;
    }
    if (id === this.thread.id) return;
    this.#idOrigin = 'given';
    if (this.#hasStarted) {
      this.#leaveFor(this.#repository.checkOut(id) ?? new Thread(id));
      this.#restore();
    } else {
      // A chat takes its properties in any order, so until it starts, the id only names the thread that it has.
      this.thread.assignId(id);
    }
    this.listener.onSwitch();
  }

  /** A thread that has only a draft is not listed, so the new thread takes that draft over. */
  openNew(): void {
    this.#idOrigin = 'new';
    this.#leaveFor(new Thread(newThreadId()));
    for (const left of this.#repository.checkOutDraftOnlyThreads()) {
      this.thread.files.takeOver(left.files);
      this.thread.draft.restore([contentOf(left.draft.value)]);
      left.draft.clear();
    }
    this.#restore();
    this.listener.onSwitch();
  }

  get expectedHistory(): ExpectedHistory {
    if (this.#mayBeKnown) return 'possible';
    return this.#repository.backend?.kind === 'local' ? 'undecided' : 'none';
  }

  /** Repeats what failed last: loading the thread, or else a request. */
  retry(): void {
    if (!this.#repository.loadFailed(this.thread)) return this.#loop.retry();
    this.thread.run.clearFailure();
    this.#restore();
  }

  list(options: ListOptions): Promise<ThreadPage> {
    return this.#repository.list(this.thread, options);
  }

  async rename(id: string, title: string): Promise<void> {
    if (id !== this.thread.id) return this.#repository.rename(id, title);
    this.thread.rename(title);
    await this.#loop.leadership.save();
  }

  /** If the open thread is the one to go, a new one is opened. */
  delete(id: string): Promise<boolean> {
    const isOpen = id === this.thread.id;
    if (isOpen) this.#discardOpenThread();
    const deleted = this.#repository.delete(id);
    if (isOpen) this.openNew();
    return deleted;
  }

  /** Removes all that this browser has of the user's threads. A host's store is not touched. */
  clear(): Promise<boolean> {
    this.#discardOpenThread();
    const namespace = this.#namespace;
    const openLocalStore = namespace === undefined ? undefined : () => this.ports.openLocalStore(namespace);
    const cleared = this.#repository.clear(openLocalStore);
    this.openNew();
    this.listener.onUserChange();
    return cleared;
  }

  /** Follows a change of `persist`, of `threadStore` or of the runtime. */
  applyOptions(): void {
    const { options } = this.context;
    const namespace = namespaceOf(options);
    const { threadStore } = options;
    const leavesUser = namespace !== this.#namespace && this.#namespace !== undefined;
    const leavesStore = !threadStore && !!this.#hostStore;
    const changesBackend = threadStore ? !this.#hostStore : leavesStore || namespace !== this.#namespace;
    const mustEmpty = this.#hasStarted && (leavesUser || leavesStore);
    // The pending saves of one user must never reach the store of the next.
    if (mustEmpty && this.#hostStore) this.#repository.discardAll(this.thread);
    this.#namespace = namespace;
    this.#hostStore = threadStore;

    if (mustEmpty) {
      this.#switchUser();
    } else if (changesBackend) {
      this.#repository.moveTo(this.#createBackend(), this.thread);
      this.#restore();
    } else if ((options.runtimeUrl || undefined) !== this.#runtimeUrl && this.thread.transcript.isEmpty) {
      this.#restore({ load: false });
    }
  }

  #createBackend(): StorageBackend | undefined {
    if (this.#hostStore) return hostBackend(this.ports, () => this.#hostStore!);
    return this.#namespace === undefined ? undefined : localBackend(this.ports, this.#namespace);
  }

  #createRepository(): ThreadRepository {
    const { context } = this;
    return new ThreadRepository(this.#createBackend(), {
      onFailure(message, cause) {
        context.onLoopChange();
        context.report('storage-failed', message, cause);
      },
      onRecovered: () => context.onLoopChange(),
      onDeleted: (thread) => this.#deletedElsewhere(thread),
    });
  }

  /** In another tab it was this person who deleted it, so it goes here too. After another device, it can still be read. */
  #deletedElsewhere(thread: Thread): void {
    for (const upload of thread.files.uploads) upload.remove();
    if (thread !== this.thread) return;
    this.#loop.onRemoteStop();
    if (!this.#hostStore) return this.openNew();
    this.context.onLoopChange();
    this.context.report('storage-failed', 'This conversation was deleted elsewhere, and is not being saved.');
  }

  #discardOpenThread(): void {
    this.#repository.discard(this.thread);
    this.#loop.stop();
  }

  #enter(thread: Thread): void {
    this.#unsubscribe?.();
    this.#loop = new RunLoop(thread, this.context);
    this.#unsubscribe = thread.subscribe((change) => this.listener.onChange(change));
  }

  #leaveFor(next: Thread): void {
    const left = this.#loop;
    this.#enter(next);
    this.#repository.checkIn(left.thread, left.detach());
    this.#lastVisit.noteLeft(left.thread, this.context.agent.agentId);
  }

  /** The threads are someone else's now, or nobody's. Nothing may be carried over, not even a draft. */
  #switchUser(): void {
    const left = this.#loop;
    if (this.#idOrigin !== 'given') this.#idOrigin = 'generated';
    this.#enter(new Thread(this.#idOrigin === 'given' ? left.thread.id : newThreadId()));
    this.#repository = this.#createRepository();
    this.#lastVisit = new LastVisit(this.#repository);
    void left.detach();
    this.#restore();
    this.listener.onUserChange();
    this.listener.onSwitch();
  }

  get #mayBeKnown(): boolean {
    return this.#idOrigin === 'given' || this.#idOrigin === 'reopened';
  }

  #shouldReplay(): boolean {
    return this.#mayBeKnown && !!this.context.transport().connect;
  }

  #restore({ load = true } = {}): void {
    if (!this.#active) return;
    const loop = this.#loop;
    this.#hasStarted = true;
    this.#runtimeUrl = this.context.options.runtimeUrl || undefined;
    const isStored = load && !!this.#repository.backend;
    if (isStored) loop.leadership.share(this.#openStored(loop));
    loop.restore({ isStored, shouldReplay: () => this.#shouldReplay() });
  }

  #openStored(loop: RunLoop): Promise<SharedThread | undefined> {
    return openStored({
      loop,
      agentId: this.context.agent.agentId,
      isNew: !this.#mayBeKnown,
      repository: this.#repository,
      lastVisit: this.#lastVisit,
      ports: this.ports,
      isStillOpen: () => this.#active && loop === this.#loop,
      onLastThread: (id) => this.#reopen(id),
      onBackendLoaded: () => this.#restore(),
    });
  }

  #reopen(id: string): void {
    if (this.#idOrigin !== 'generated' || !this.thread.transcript.isEmpty) return;
    this.#idOrigin = 'reopened';
    this.thread.assignId(id);
    this.listener.onSwitch();
  }
}

import { newId } from '../../util/ids.js';
import { contentOf } from '../content.js';
import { namespaceOf } from '../options.js';
import type { Ports } from '../ports/ports.js';
import type { ThreadSummary } from '../ports/thread-store.js';
import type { RunContext } from '../run/run-context.js';
import { RunLoop } from '../run/run-loop.js';
import { ThreadRepository } from './thread-repository.js';
import { Thread, type ThreadChange } from './thread.js';

export interface ThreadListener {
  /** The open thread has changed. */
  onChange(change: ThreadChange): void;
  /** Another thread is open. */
  onSwitch(): void;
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

/** Knows which thread a conversation has open, and what it takes to open another: leaving, loading and replaying. */
export class ThreadManager {
  #loop!: RunLoop;
  #repository: ThreadRepository;
  #unsubscribe?: () => void;
  #idOrigin: IdOrigin = 'generated';
  #active = false;
  #hasStarted = false;
  /** The runtime that was set when the thread was last restored. */
  #restoredFrom?: string;

  constructor(
    private readonly context: RunContext,
    private readonly ports: Ports,
    private readonly listener: ThreadListener,
  ) {
    this.#repository = this.#createRepository();
    this.#enter(new Thread(newId()));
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
    this.#repository.waitFor(this.#loop.detach());
  }

  /** Opens the thread with this id. With no id, a thread that the host had named is left for a new one. */
  open(id: string | undefined): void {
    if (!id) {
      if (this.#idOrigin === 'given') this.openNew();
      return;
    }
    if (id === this.thread.id) return;
    this.#idOrigin = 'given';
    if (this.#hasStarted) {
      this.#switchTo(this.#repository.checkOut(id) ?? new Thread(id));
    } else {
      // A chat takes its properties in any order, so until it starts, the id only names the thread that it has.
      this.thread.assignId(id);
      this.listener.onSwitch();
    }
  }

  openNew(): void {
    this.#idOrigin = 'new';
    this.#switchTo(new Thread(newId()));
  }

  list(): Promise<ThreadSummary[]> {
    return this.#repository.list(this.thread);
  }

  /** If the open thread is the one to go, a new one is opened. */
  delete(id: string): Promise<void> {
    if (id === this.thread.id) this.openNew();
    return this.#repository.delete(id);
  }

  clear(): Promise<void> {
    this.openNew();
    return this.#repository.clear();
  }

  /** Follows a change of `persist` or of the runtime. */
  applyOptions(): void {
    const { options } = this.context;
    const namespace = namespaceOf(options);
    const before = this.#repository.namespace;
    if (namespace === before) {
      const hasOtherRuntime = (options.runtimeUrl || undefined) !== this.#restoredFrom;
      if (hasOtherRuntime && this.thread.transcript.isEmpty) this.#restore({ load: false });
    } else if (before === undefined || !this.#hasStarted) {
      this.#repository.moveTo(namespace);
      this.#restore();
    } else {
      this.#switchNamespace();
    }
  }

  #createRepository(): ThreadRepository {
    const { context } = this;
    return new ThreadRepository(this.ports, namespaceOf(context.options), (message, cause) => {
      context.onLoopChange();
      context.report('storage-failed', message, cause);
    });
  }

  #enter(thread: Thread): void {
    this.#unsubscribe?.();
    this.#loop = new RunLoop(thread, this.context);
    this.#unsubscribe = thread.subscribe((change) => this.listener.onChange(change));
  }

  /** The new namespace is someone else's, or nobody's. Nothing may be carried over, not even a draft. */
  #switchNamespace(): void {
    this.#unsubscribe?.();
    void this.#loop.detach();
    this.#repository = this.#createRepository();
    if (this.#idOrigin !== 'given') this.#idOrigin = 'generated';
    this.#enter(new Thread(this.#idOrigin === 'given' ? this.thread.id : newId()));
    this.#restore();
    this.listener.onSwitch();
  }

  /** Queued messages follow to the next composer, and so does a draft that would have no thread to stay with. */
  #switchTo(next: Thread): void {
    const leftLoop = this.#loop;
    const left = leftLoop.thread;
    const carried = left.transcript.isEmpty ? [contentOf(left.draft.value)] : [];
    if (left.transcript.isEmpty) left.draft.clear();
    this.#enter(next);
    this.#repository.checkIn(left, leftLoop.detach());
    next.draft.restore(carried);
    this.#restore();
    this.listener.onSwitch();
  }

  #restore({ load = true } = {}): void {
    if (!this.#active) return;
    const { context } = this;
    const loop = this.#loop;
    this.#hasStarted = true;
    this.#restoredFrom = context.options.runtimeUrl || undefined;

    const isStored = load && this.#startSync(loop);
    const shouldReplay = (): boolean => {
      const serverMayKnowIt = this.#idOrigin === 'given' || this.#idOrigin === 'reopened';
      return serverMayKnowIt && !!context.transport().connect;
    };
    loop.restore({ isStored, shouldReplay });
  }

  /** Returns whether the thread is to be kept in a store. */
  #startSync(loop: RunLoop): boolean {
    const opening = this.#repository.sync(loop.thread, {
      agentId: this.context.agent.agentId,
      offerLastThread: (id) => this.#reopen(loop, id),
      onRemoteChange: () => loop.onRemoteChange(),
      onRemoteStop: () => loop.onRemoteStop(),
    });
    if (opening) loop.leadership.share(opening);
    return !!opening;
  }

  #reopen(loop: RunLoop, id: string): void {
    const isUntouched =
      loop === this.#loop && this.#idOrigin === 'generated' && loop.thread.transcript.isEmpty;
    if (!isUntouched) return;
    this.#idOrigin = 'reopened';
    loop.thread.assignId(id);
    this.listener.onSwitch();
  }
}

import { newId } from '../util/ids.js';
import { contentOf, withReturned } from './content.js';
import { namespaceOf } from './options.js';
import type { Host } from './run/host.js';
import { Session } from './run/session.js';
import { Shelf } from './thread/shelf.js';
import { Thread, type ThreadChange, type ThreadSummary } from './thread/thread.js';

export interface ThreadsListener {
  change(change: ThreadChange): void;
  /** Another thread is open. */
  switched(): void;
}

/** Which thread a conversation has open, and what it takes to open another: leaving, loading and replaying. */
export class Threads {
  session!: Session;
  #shelf: Shelf;
  #unwatch?: () => void;
  #active = false;
  /**
   * Where the open thread's id came from. A `generated` one gives way to the thread that was last open, which
   * is then `reopened`; one that was asked for as `new` does not. A runtime may know a `given` or `reopened` one.
   */
  #origin: 'generated' | 'new' | 'given' | 'reopened' = 'generated';
  /** The runtime that was there when the thread was last restored: none is `''`, and `undefined` is never. */
  #runtimeUrl?: string;

  constructor(
    private readonly host: Host,
    private readonly listener: ThreadsListener,
  ) {
    this.#shelf = this.#newShelf();
    this.#enter(new Thread(newId()));
  }

  get saving(): boolean {
    return this.#shelf.saves(this.session.thread);
  }

  get active(): boolean {
    return this.#active;
  }

  /** Loads and replays the open thread. */
  activate(): void {
    if (this.#active) return;
    this.#active = true;
    this.#restore();
  }

  deactivate(): void {
    if (!this.#active) return;
    this.#active = false;
    this.#shelf.after(this.session.detach());
  }

  /** Opens the thread with this id. With none, it leaves a given id for a generated one. */
  open(id: string | undefined): void {
    const { thread } = this.session;
    if (id === thread.id || (!id && this.#origin !== 'given')) return;
    if (!id) return this.openNew();
    this.#origin = 'given';
    if (this.#unstarted) {
      // A chat takes its properties in any order, so until it starts the id only names the thread that it has.
      thread.id = id;
      this.listener.switched();
    } else {
      this.#switchTo(this.#shelf.take(id) ?? new Thread(id));
    }
  }

  openNew(): void {
    this.#origin = 'new';
    this.#switchTo(new Thread(newId()));
  }

  list(): Promise<ThreadSummary[]> {
    return this.#shelf.list(this.session.thread);
  }

  /** Deletes one thread, or without an id all of them. If the open one goes, a new one is opened. */
  delete(id?: string): Promise<void> {
    if (id === undefined || id === this.session.thread.id) this.openNew();
    return this.#shelf.delete(id);
  }

  /** Follows options that may have changed. */
  sync(): void {
    const options = this.host.options;
    const namespace = namespaceOf(options);
    const { thread } = this.session;
    const before = this.#shelf.namespace;
    if (namespace !== before && (before === undefined || this.#unstarted)) {
      this.#shelf.namespace = namespace;
      if (this.#active) this.#restore();
    } else if (namespace !== before) {
      // Someone else's namespace, or nobody's: nothing may be carried over, not even a draft.
      this.#unwatch?.();
      void this.session.detach();
      this.#shelf = this.#newShelf();
      if (this.#origin !== 'given') this.#origin = 'generated';
      this.#enter(new Thread(this.#origin === 'given' ? thread.id : newId()));
      if (this.#active) this.#restore();
      this.listener.switched();
    } else if (this.#active && (options.runtimeUrl ?? '') !== this.#runtimeUrl && !thread.entries.length) {
      this.#restore(false);
    }
  }

  get #unstarted(): boolean {
    return this.#runtimeUrl === undefined;
  }

  #newShelf(): Shelf {
    return new Shelf(namespaceOf(this.host.options), (message, cause) => {
      this.host.changed();
      this.host.report('storage-failed', message, cause);
    });
  }

  #enter(thread: Thread): void {
    this.session = new Session(thread, this.host);
    this.#unwatch = thread.subscribe((change) => this.listener.change(change));
  }

  /** Queued messages follow to the next composer, and so does a draft that would have no thread to stay with. */
  #switchTo(next: Thread): void {
    const left = this.session;
    const carried = left.thread.entries.length ? [] : [contentOf(left.thread.draft)];
    if (carried.length) left.thread.draft = { text: '', attachments: [] };
    this.#unwatch?.();
    this.#enter(next);
    this.#shelf.put(left.thread, left.detach());
    next.draft = withReturned(next.draft, carried);
    if (this.#active) this.#restore();
    this.listener.switched();
  }

  #restore(load = true): void {
    const { session, host } = this;
    const { thread } = session;
    this.#runtimeUrl = host.options.runtimeUrl ?? '';
    const reopen = (id: string): void => {
      if (this.session !== session || this.#origin !== 'generated' || thread.entries.length) return;
      this.#origin = 'reopened';
      thread.id = id;
      this.listener.switched();
    };
    const link = load ? this.#shelf.link(thread, host.agent.agentId, session, reopen) : undefined;
    session.restore(link, () => ['given', 'reopened'].includes(this.#origin) && !!host.transport().connect);
  }
}

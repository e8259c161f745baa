import { Serial } from '../../util/serial.js';
import type { LocalStore, TabChannel } from '../ports/local-store.js';
import type { Ports } from '../ports/ports.js';
import type { ThreadUpdate } from '../ports/thread-store.js';
import type { Thread, ThreadChange } from '../threads/thread.js';
import { hasSameCardStates } from './card-states.js';
import { RecordExchange } from './record-exchange.js';
import { type EntryRecord, turnKey, type TurnRecord } from './records.js';
import type { SyncListener, SyncOwner, ThreadSync } from './thread-sync.js';

/** How long changes are gathered before they are saved. */
const SAVE_DELAY_MS = 150;

/**
 * Syncs a thread with this browser's store, and through that with other tabs. After any failure it writes nothing
 * more, so that what it could not read is never overwritten, and the thread goes on in memory.
 */
export class LocalSync implements ThreadSync {
  readonly loadFailed = false;
  /** Tabs take turns, so none is ever overtaken. */
  readonly overtaken = false;
  readonly #exchange: RecordExchange;
  readonly #operations = new Serial();
  #listener?: SyncListener;
  #channel?: TabChannel;
  #stopWatchingPage?: () => void;
  #state: 'syncing' | 'failed' | 'discarded' = 'syncing';
  /** Something other than the draft has changed since the last save began. */
  #hasUnsavedWork = true;
  #lastSave: Promise<boolean> | undefined;
  #saveTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly store: LocalStore,
    private readonly thread: Thread,
    private readonly owner: SyncOwner,
    private readonly ports: Pick<Ports, 'onPageHidden'>,
  ) {
    this.#exchange = new RecordExchange(thread);
    thread.subscribe((change) => this.#threadChanged(change));
  }

  get failing(): boolean {
    return this.#state !== 'syncing';
  }

  get isSaved(): boolean {
    return !this.failing && !this.#saveTimer && !this.#lastSave;
  }

  async open(listener: SyncListener): Promise<void> {
    this.#listener = listener;
    this.#channel ??= this.store.openChannel(this.thread.id, {
      onChanged: () => void this.#run(() => this.#pullAndNotify()),
      onStop: () => this.#listener?.onRemoteStop(),
    });
    this.#stopWatchingPage ??= this.ports.onPageHidden(() => void this.#saveBeforePageGoes());
    await this.#run(() => this.#pull());
    await this.#saveNow(); // The thread may have begun before `persist` was turned on.
  }

  async lock(signal: AbortSignal): Promise<() => void> {
    const release = this.failing ? undefined : await this.#channel?.lock(signal);
    await this.#run(() => this.#pull());
    // The next tab to lead must find what this one did.
    return () => void this.#saveNow().then(release);
  }

  /** `persist` only adds to what the chat does in memory, so a store that has failed for good holds nothing up. */
  save(): Promise<boolean> | undefined {
    if (this.failing) return undefined;
    const saving = this.#hasUnsavedWork ? this.#saveNow() : this.#lastSave;
    return saving?.then(() => true);
  }

  requestStop(): boolean {
    this.#channel?.post('stop');
    return !!this.#channel;
  }

  async close(): Promise<void> {
    this.#listener = undefined;
    await this.#saveNow();
    if (this.#listener) return; // The thread was opened again meanwhile.
    this.#channel?.close();
    this.#channel = undefined;
    this.#stopWatchingPage?.();
    this.#stopWatchingPage = undefined;
  }

  discard(): Promise<void> {
    this.#state = 'discarded';
    return this.close();
  }

  #threadChanged(change: ThreadChange): void {
    this.#exchange.note(change);
    if (change.type !== 'draft') this.#hasUnsavedWork = true;
    if (this.failing) return;
    if (this.#isUrgent(change)) void this.#saveNow();
    else this.#saveTimer ??= setTimeout(() => void this.#saveNow(), SAVE_DELAY_MS);
  }

  /** A page that is going cannot finish a save, so what a click changes does not wait for the timer. */
  #isUrgent(change: ThreadChange): boolean {
    // Other tabs, too, have to know at once that a run has begun or ended, or a grant is gone.
    if (change.type === 'run' || change.type === 'grants') return true;
    if (change.type === 'turn') {
      const stored = this.#exchange.storedRecord(turnKey(change.turn.id)) as TurnRecord | undefined;
      return stored?.rating !== change.turn.details.rating;
    }
    if (change.type !== 'update') return false;
    const { entry } = change;
    const stored = this.#exchange.storedRecord(entry.key) as EntryRecord | undefined;
    return !hasSameCardStates(stored, entry);
  }

  /** An emptied draft is not backed up. It may have been sent, and be the only copy of that message in the store. */
  async #saveBeforePageGoes(): Promise<void> {
    if (this.isSaved || this.failing) return;
    const channel = this.#channel;
    const text = this.#exchange.unsavedDraftText;
    if (text) channel?.backUpDraft(text);
    const saved = await this.#saveNow();
    // The page has lived on. A backup that stayed could bring back text that has since been sent or deleted.
    const isObsolete = this.#state === 'discarded' || (saved && !this.#exchange.unsavedDraftText);
    if (text && isObsolete) channel?.dropDraftBackup();
  }

  /** Runs a load or a save after those before it. Resolves to whether it worked. */
  #run(operation: () => Promise<unknown>): Promise<boolean> {
    return this.#operations.run(async () => {
      if (this.failing) return false;
      try {
        await operation();
        return true;
      } catch (error) {
        this.#state = 'failed';
        this.owner.onFailure(error);
        return false;
      }
    });
  }

  #saveNow(): Promise<boolean> {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    this.#hasUnsavedWork = false;
    const saving = this.#run(() => this.#push()).then((saved) => {
      if (this.#lastSave === saving) this.#lastSave = undefined;
      if (saved) this.owner.onSaved();
      return saved;
    });
    this.#lastSave = saving;
    return saving;
  }

  /** If another tab has saved in between, its records are merged first, so that neither side loses any. */
  async #push(): Promise<void> {
    const { thread, store } = this;
    const save = (update: ThreadUpdate): Promise<boolean> =>
      store.save(thread.id, update, { updatedAt: thread.updatedAt, empty: thread.transcript.isEmpty });
    while (!this.failing) {
      const outcome = await this.#exchange.push(save);
      if (outcome === 'saved') this.#channel?.post('changed');
      if (outcome !== 'conflict') return;
      await this.#pullAndNotify();
    }
  }

  async #pullAndNotify(): Promise<void> {
    if (await this.#pull()) this.#listener?.onRemoteChange();
  }

  /** Merges what was saved since the last look. Resolves to whether the run loop has to know. */
  async #pull(): Promise<boolean> {
    const { id } = this.thread;
    const { revision } = this.#exchange;
    const isPartial = revision > 0;
    const stored = await (isPartial
      ? this.store.loadChanges(id, revision)
      : this.store.load(id, { signal: new AbortController().signal }));
    if (this.failing) return false;

    const isLeading = !!this.#listener?.isLeading();
    const outcome = this.#exchange.merge(stored, { isPartial, isLeading, followSelection: true });
    if (outcome === 'deleted') {
      this.#state = 'discarded';
      this.owner.onDeleted();
    }
    return outcome === 'changed' || outcome === 'overtaken';
  }
}

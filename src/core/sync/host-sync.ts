import { Serial } from '../../util/serial.js';
import { sleep, withTimeout } from '../../util/timers.js';
import type { Ports } from '../ports/ports.js';
import type { ThreadStore } from '../ports/thread-store.js';
import type { Thread, ThreadChange } from '../threads/thread.js';
import { loadThread, saveThread } from './host-store.js';
import { loadFailure } from './load-failure.js';
import type { MergeOutcome } from './merge-records.js';
import { OwnChanges } from './own-changes.js';
import { RecordExchange } from './record-exchange.js';
import { UnreadableError } from './records.js';
import { SaveTimer } from './save-timer.js';
import type { SyncListener, SyncOwner, ThreadSync } from './thread-sync.js';

/** Streaming text and drafts are saved at most this often. */
const SAVE_DELAY_MS = 1000;
/** A save that takes longer than this counts as failing until it ends. */
const SLOW_SAVE_MS = 5000;
/** While another device is running the thread, it is loaded this often, until that ends or goes quiet. */
const WATCH_INTERVAL_MS = 2000;
const WATCH_QUIET_MS = 30_000;
/** A store that refuses so many saves in a row is failing, whatever its reason. */
const MAX_CONFLICTS = 10;

interface HostSyncOptions extends Pick<Ports, 'onPageHidden'> {
  /** The store cannot have the thread. */
  isNew: boolean;
}

/**
 * Syncs a thread with the host's `threadStore`. Devices have no lock and no way to tell each other of a change,
 * so each saves hopefully, and merges when the store refuses. A save that fails is tried again.
 */
export class HostSync implements ThreadSync {
  readonly #exchange: RecordExchange;
  readonly #ownChanges: OwnChanges;
  readonly #operations = new Serial();
  /** Aborts when nothing is ever to be saved again. */
  readonly #ended = new AbortController();
  readonly #timer = new SaveTimer(() => void this.#saveNow(), this.#ended.signal);
  #listener?: SyncListener;
  #stopWatchingPage?: () => void;
  #load: 'due' | 'failed' | 'done';
  /** Something other than the draft has changed since the last save began. */
  #hasUnsavedWork = false;
  #overtaken = false;
  #failing = false;
  #lastSave?: Promise<boolean>;

  /** `store` is asked on every call, as the host may pass another object. */
  constructor(
    private readonly store: () => ThreadStore,
    private readonly thread: Thread,
    private readonly owner: SyncOwner,
    private readonly options: HostSyncOptions,
  ) {
    this.#exchange = new RecordExchange(thread);
    this.#ownChanges = new OwnChanges(thread, this.#exchange);
    this.#load = options.isNew ? 'done' : 'due';
    thread.subscribe((change) => this.#threadChanged(change));
    // The thread may have begun before the store was set.
    if (!thread.transcript.isEmpty) this.#noteWork();
  }

  get failing(): boolean {
    return this.#failing || this.#ended.signal.aborted;
  }

  get overtaken(): boolean {
    return this.#overtaken;
  }

  get isSaved(): boolean {
    return !this.failing && !this.#timer.isSaveDue && !this.#lastSave && !this.#hasUnsavedWork;
  }

  get loadFailed(): boolean {
    return this.#load === 'failed';
  }

  async open(listener: SyncListener): Promise<void> {
    this.#listener = listener;
    // A hidden page may never run another timer.
    this.#stopWatchingPage ??= this.options.onPageHidden(() => {
      if (this.#timer.isSaveDue) void this.#saveNow();
    });
    // A thread with unsaved changes is not loaded again. Its next save finds out what the others did.
    if (this.#exchange.revision && this.isSaved) {
      this.#load = 'due';
      this.#ownChanges.reset();
    }
    if (this.#hasUnsavedWork) this.#timer.scheduleSave(0);
  }

  async lock(signal: AbortSignal): Promise<() => void> {
    if (this.#load !== 'done') await this.#loadOrThrow(signal);
    if (this.#overtaken) await this.#watchOtherDevice(signal);
    return () => {
      if (this.#ownChanges.hasSeenRunEnd) this.#noteWork();
      if (!this.failing) void this.save();
    };
  }

  save(): Promise<boolean> | undefined {
    if (this.#ended.signal.aborted) return Promise.resolve(false);
    const saving = this.#hasUnsavedWork ? this.#saveNow() : this.#lastSave;
    return saving && withTimeout(saving, SLOW_SAVE_MS, () => false);
  }

  requestStop(): boolean {
    return false;
  }

  /** If the last save fails, it goes on being tried in the background. */
  async close(): Promise<void> {
    this.#listener = undefined;
    this.#stopWatchingPage?.();
    this.#stopWatchingPage = undefined;
    await withTimeout(this.#saveNow(), SLOW_SAVE_MS, () => false);
  }

  async discard(): Promise<void> {
    this.#end();
    await this.#operations.run(async () => {});
  }

  #end(): void {
    this.#ended.abort();
    this.#stopWatchingPage?.();
  }

  #threadChanged(change: ThreadChange): void {
    this.#exchange.note(change);
    if (this.#exchange.merging) return;
    if (change.type !== 'draft') {
      const opening = { isRestoring: !!this.#listener?.isRestoring(), isLoaded: this.#load === 'done' };
      if (this.#ownChanges.isPartOfOpening(change, opening)) return;
      this.#noteWork();
    }
    if (this.#timer.isRetryDue) return; // The retry takes this change along.
    if (change.type === 'run' || change.type === 'grants') void this.#saveNow();
    else this.#timer.scheduleSave(SAVE_DELAY_MS);
  }

  #noteWork(): void {
    this.#ownChanges.add();
    this.#hasUnsavedWork = true;
  }

  /** Resolves to whether the save worked. Changes that are made before it has begun go along with it. */
  #saveNow(): Promise<boolean> {
    this.#timer.cancelSave();
    this.#hasUnsavedWork = false;
    const saving: Promise<boolean> = this.#operations
      .run(async () => {
        // A slow store would otherwise build up a line of saves, where the last one does the work of all.
        if (saving !== this.#lastSave) return undefined;
        const saved = await this.#attemptSave();
        if (saving === this.#lastSave) this.#lastSave = undefined;
        if (saved) this.owner.onSaved();
        return saved;
      })
      .then((saved) => saved ?? this.#lastSave ?? !this.failing);
    this.#lastSave = saving;
    return saving;
  }

  async #attemptSave(): Promise<boolean> {
    if (this.#ended.signal.aborted) return false;
    const slowTimer = setTimeout(
      () => this.#markFailing(new Error('the store is slow to answer.')),
      SLOW_SAVE_MS,
    );
    try {
      await this.#push();
      this.#failing = false;
      // Changes that were left for the retry get a save of their own.
      if (this.#timer.isRetryDue) this.#timer.scheduleSave(SAVE_DELAY_MS);
      this.#timer.cancelRetry();
      return !this.#ended.signal.aborted;
    } catch (error) {
      this.#markFailing(error);
      this.#hasUnsavedWork = this.#ownChanges.exist;
      this.#timer.scheduleRetry();
      return false;
    } finally {
      clearTimeout(slowTimer);
    }
  }

  #markFailing(error: unknown): void {
    if (this.failing) return;
    this.#failing = true;
    this.owner.onFailure(error);
  }

  async #push(): Promise<void> {
    const { thread } = this;
    for (let conflicts = 0; !this.#ended.signal.aborted; conflicts++) {
      if (thread.transcript.isEmpty && !this.#exchange.revision) return;
      if (conflicts === MAX_CONFLICTS) throw new Error('the store keeps refusing to save.');
      const draftOnly = !this.#ownChanges.exist;
      const outcome = await this.#exchange.push((update) => saveThread(this.store(), thread.id, update), {
        draftOnly,
      });
      if (outcome !== 'conflict') return;
      await this.#pullAfterConflict();
    }
  }

  async #pullAfterConflict(): Promise<void> {
    const { transcript, run } = this.thread;
    const stored = await loadThread(this.store(), this.thread.id, this.#ended.signal);
    const isRunningHere = run.inFlight && !!this.#listener?.isLeading();
    const lastTurn = transcript.turns.at(-1);
    const outcome = this.#merge(stored);
    if (outcome === 'unchanged') return;

    this.#overtaken = !isRunningHere && (outcome === 'overtaken' || this.thread.isAtWork);
    // The other device took this reply for dead and wrote below it, so there is no place for the rest of it.
    if (isRunningHere && lastTurn?.role === 'assistant' && lastTurn !== transcript.turns.at(-1)) {
      this.#listener?.onRemoteStop();
    }
    this.#listener?.onRemoteChange();
  }

  #merge(stored: Awaited<ReturnType<typeof loadThread>>): MergeOutcome {
    if (this.#ended.signal.aborted) return 'unchanged';
    try {
      const isLeading = !!this.#listener?.isLeading();
      const isGuess = this.#ownChanges.isGuess && !isLeading;
      const options = { isPartial: false, isLeading, followSelection: false, isGuess };
      const outcome = this.#exchange.merge(stored, options);
      if (outcome !== 'unchanged') this.#ownChanges.noteStoreMovedOn();
      if (outcome !== 'deleted') return outcome;
      this.#end();
      this.owner.onDeleted();
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      this.#end();
      this.owner.onFailure(error);
    }
    return 'unchanged';
  }

  #pull(signal: AbortSignal): Promise<MergeOutcome> {
    return this.#operations.run(async () => {
      if (this.#ended.signal.aborted || signal.aborted) return 'unchanged';
      return this.#merge(await loadThread(this.store(), this.thread.id, signal));
    });
  }

  async #loadOrThrow(signal: AbortSignal): Promise<void> {
    try {
      await this.#pull(signal);
      if (signal.aborted) return;
      this.#load = 'done';
      this.#ownChanges.noteLoaded();
      // Until now the thread may have had no message, and so nothing of it was written.
      this.#hasUnsavedWork ||= this.#ownChanges.exist;
    } catch (error) {
      if (signal.aborted) return;
      this.#load = 'failed';
      throw loadFailure(error);
    }
  }

  /** Shows another device's run as it is saved. If the device goes quiet, its run is taken to be lost. */
  async #watchOtherDevice(signal: AbortSignal): Promise<void> {
    const { thread } = this;
    let quietMs = 0;
    while (thread.isAtWork || thread.isBetweenRuns) {
      if (quietMs >= WATCH_QUIET_MS || signal.aborted || this.#ended.signal.aborted) break;
      await sleep(WATCH_INTERVAL_MS, signal);
      const outcome = await this.#pull(signal).catch(() => 'unchanged');
      quietMs = outcome === 'unchanged' ? quietMs + WATCH_INTERVAL_MS : 0;
    }
    this.#overtaken = false;
  }
}

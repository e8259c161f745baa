import type { Message } from '../../protocol/types.js';
import { followBranch } from '../ingest/follow-branch.js';
import type { ReadOptions } from '../ingest/read-context.js';
import type { Ending } from '../ingest/run-reader.js';
import { StreamReader } from '../ingest/stream-reader.js';
import type { Thread } from '../threads/thread.js';
import { Reconciler } from './reconciler.js';

/** Finds the shown calls that were in a request's history. Those that its run has made are not among them. */
function callFinder({ transcript }: Thread, history: readonly Message[]): ReadOptions['findEarlierCall'] {
  const calls = history.flatMap((message) => (message.role === 'assistant' && message.toolCalls) || []);
  const ids = new Set(calls.map(({ id }) => id));
  return (id) => (ids.has(id) ? transcript.call(id) : undefined);
}

/**
 * Reads a replay apart from the thread that is shown, and reconciles the two when the replay ends. If the replay
 * turns out to hold a run that is still going, it reconciles them after every batch of events from then on.
 */
export class ReplayReader {
  readonly #reader: StreamReader;
  /** Absent if the shown thread is empty. Then there is nothing to reconcile, and the replay is read into it. */
  readonly #reconciler?: Reconciler;
  readonly #isRejoin: boolean;
  #live = false;
  #reconcileScheduled = false;
  #closed = false;

  constructor(thread: Thread, options: ReadOptions, runId: string) {
    this.#isRejoin = !!options.isRejoin;
    const isAllNew = thread.transcript.isEmpty || options.isNewFork;
    const { loneRunHistory } = options;
    const findEarlierCall = loneRunHistory && callFinder(thread, loneRunHistory);
    const isLoneRun = !!loneRunHistory;
    // A change of branch ends a run and clears its failure, so a run that is still awaited belongs to the shown path.
    const isAwaited = thread.run.inFlight || !!thread.run.failure;
    const isOnShownPath = isLoneRun || (!!options.isLastRunOnly && isAwaited);
    this.#reconciler = isAllNew ? undefined : new Reconciler(thread, { isLoneRun, isOnShownPath });
    this.#reader = new StreamReader(
      this.#reconciler?.replayed ?? thread,
      { ...options, followBranch, findEarlierCall },
      runId,
    );
  }

  get receivedEvent(): boolean {
    return this.#reader.receivedEvent;
  }

  get isLive(): boolean {
    return this.#live;
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  get ending(): Ending | undefined {
    const { ending } = this.#reader;
    // How a run in another branch ended says nothing about the branch that is shown.
    return ending && this.#reconciler?.endsElsewhere ? { type: 'finished' } : ending;
  }

  get runId(): string {
    return this.#reader.runId;
  }

  read(raw: unknown): void {
    this.#reader.read(raw);
    if (!this.#live) return;
    if (this.#isRejoin) this.#reconciler?.markRejoinedRun();
    this.#scheduleReconcile();
  }

  /** Shows what has been read so far, and from now on what arrives. */
  goLive(): void {
    this.#live = true;
    this.#scheduleReconcile();
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#reader.close();
    if (this.#isRejoin && !this.#live) return;
    this.#reconciler?.reconcile();
    if (!this.ending) return;
    this.#reconciler?.removeSupersededText();
    this.#reconciler?.markCutOffText();
  }

  #scheduleReconcile(): void {
    if (this.#reconcileScheduled) return;
    this.#reconcileScheduled = true;
    void Promise.resolve().then(() => {
      this.#reconcileScheduled = false;
      if (!this.#closed) this.#reconciler?.reconcile();
    });
  }
}

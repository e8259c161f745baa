import type { Thread, ThreadChange } from '../threads/thread.js';
import type { EntryData } from '../transcript/entries.js';
import { hasSameCardStates } from './card-states.js';
import type { RecordExchange } from './record-exchange.js';

/** What a person or a handler has done about an entry. Opening may take one of these back, but adds none. */
function actsIn(data: EntryData | undefined): unknown[] {
  if (data?.kind === 'interrupt') return data.status === 'open' ? [] : [data.status];
  if (data?.kind !== 'call') return [];
  const decision = data.approval?.status === 'open' ? undefined : data.approval?.status;
  return [data.answer, data.started, data.handled, decision];
}

function wasActedOn(stored: EntryData | undefined, own: EntryData): boolean {
  const storedActs = actsIn(stored);
  const hasNewAct = actsIn(own).some((act, index) => act !== undefined && act !== storedActs[index]);
  return hasNewAct || !hasSameCardStates(stored, own);
}

interface OpeningState {
  /** The thread is being loaded or replayed. */
  isRestoring: boolean;
  /** The store's copy has been read. */
  isLoaded: boolean;
}

/**
 * Knows whether a thread has changes of this side's own. Opening changes it too: a replay adds to it, and what a lost
 * run left behind is tidied. That alone is not written to a host's store, but the next change takes it along.
 */
export class OwnChanges {
  #exist = false;
  /** What the store's copy was in the middle of when it was loaded, unless it has moved on since. */
  #loadedDuring?: 'run' | 'handler';

  constructor(
    private readonly thread: Thread,
    private readonly exchange: RecordExchange,
  ) {}

  get exist(): boolean {
    return this.#exist;
  }

  /** This side has done nothing but take the stored work for lost, although another device may still be at it. */
  get isGuess(): boolean {
    return !!this.#loadedDuring && !this.#exist;
  }

  /** The stored run was rejoined, and has ended. The server may not keep its reply, so that has to be saved. */
  get hasSeenRunEnd(): boolean {
    const { inFlight, failure } = this.thread.run;
    const isOver = !inFlight && (!failure || failure.code === 'run-failed');
    return this.#loadedDuring === 'run' && isOver && !this.#exist;
  }

  add(): void {
    this.#exist = true;
  }

  /** All is saved, and the thread is being opened again. */
  reset(): void {
    this.#exist = false;
  }

  noteLoaded(): void {
    const { run, isAtWork } = this.thread;
    const work = run.inFlight ? 'run' : 'handler';
    this.#loadedDuring = isAtWork ? work : undefined;
  }

  noteStoreMovedOn(): void {
    this.#loadedDuring = undefined;
  }

  isPartOfOpening(change: ThreadChange, { isRestoring, isLoaded }: OpeningState): boolean {
    if (this.#exist || change.type === 'title') return false;
    // Before the load, the run state only says whether that has failed.
    if (change.type === 'run' && !isLoaded) return true;
    if (change.type !== 'update') return isRestoring;
    // The host's messages may differ from the stored ones in anything.
    if (this.thread.historyReplaced && !isRestoring) return false;
    // Calls are also updated later, as tools are registered and arguments validated, without anyone acting.
    const stored = this.exchange.storedRecord(change.entry.key) as EntryData | undefined;
    return !wasActedOn(stored, change.entry.toData());
  }
}

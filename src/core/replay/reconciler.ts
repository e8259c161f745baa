import { groupNewEntries } from '../ingest/merge-messages.js';
import { cutOffText } from '../threads/cut-off.js';
import { Thread, type ThreadChange } from '../threads/thread.js';
import type { Entry } from '../transcript/entries.js';
import type { TurnNode } from '../transcript/turn-tree.js';
import type { StateChange } from '../transcript/state-change.js';
import { adopt } from './adopt.js';
import { graftBranches, turnsOnShownPath } from './graft.js';
import { RejoinedState } from './rejoined-state.js';

/**
 * Gives a replay a thread of its own to be read into, and carries what it finds over to the thread that is shown.
 * The shown entries keep their identity, so nothing flashes, and what the replay lacks is kept.
 */
export class Reconciler {
  /** The thread to read the replay into. */
  readonly replayed: Thread;
  readonly #shown: Thread;
  /** The replay holds one run that is being rejoined, and none of the runs before it. */
  readonly #isLoneRun: boolean;
  /** The replay belongs to the shown path, even if it has the ids of a reply that was regenerated. */
  readonly #isOnShownPath: boolean;
  /** The shown entry for each replayed one. */
  readonly #counterparts = new Map<Entry, Entry>();
  readonly #matched = new Set<Entry>();

  // What has happened in the replayed thread since it was last reconciled.
  readonly #changed = new Set<Entry>();
  readonly #changedTurns = new Set<TurnNode>();
  #removed: Entry[] = [];
  #pathChanged = false;
  #stateChanged = false;

  #endsElsewhere = false;
  #rejoinedState?: RejoinedState;

  constructor(shown: Thread, { isLoneRun, isOnShownPath }: { isLoneRun: boolean; isOnShownPath: boolean }) {
    this.#shown = shown;
    this.#isLoneRun = isLoneRun;
    this.#isOnShownPath = isOnShownPath;
    this.replayed = new Thread(shown.id);
    this.replayed.setState(shown.state);
    this.replayed.subscribe((change) => this.#note(change));
  }

  /** True if the replay's last run was in another branch than the one that is shown. */
  get endsElsewhere(): boolean {
    return this.#endsElsewhere;
  }

  /** Call this once the start of a rejoined run has been read. Later calls do nothing. */
  markRejoinedRun(): void {
    this.#rejoinedState ??= new RejoinedState(this.replayed.state);
  }

  /** Brings the shown thread up to date with what has been read so far. It may be called any number of times. */
  reconcile(): void {
    if (this.#pathChanged) this.#reconcilePath();
    // A call reports streamed arguments only once they are parsed, which is later than they arrive.
    for (const call of this.replayed.transcript.openCalls) {
      if (call.state === 'streaming') this.#changed.add(call);
    }
    for (const entry of this.#changed) {
      const counterpart = this.#counterparts.get(entry);
      if (counterpart) adopt(counterpart, entry);
    }
    for (const turn of this.#changedTurns) this.#adoptDetails(turn);
    if (this.#stateChanged && !this.#endsElsewhere) this.#reconcileState();
    const { steps } = this.replayed.run;
    if (steps.length && !this.#endsElsewhere) this.#shown.run.setSteps(steps);
    this.#changedTurns.clear();
    this.#changed.clear();
    this.#pathChanged = false;
    this.#stateChanged = false;
  }

  /**
   * A runtime compacts each message of a finished run into one stretch of text, where the shown thread may have
   * several. Call this after a complete replay, to remove the stretches whose text the first one now holds.
   */
  removeSupersededText(): void {
    if (this.#endsElsewhere) return;
    const { transcript } = this.replayed;
    const isSuperseded = (entry: Entry): boolean =>
      entry.kind === 'text' &&
      !this.#matched.has(entry) &&
      transcript.entriesOf(entry.envelope.id).some((other) => isSameKind(entry, other));
    this.#shown.transcript.removeEntries(isSuperseded);
  }

  /**
   * A server closes the open message before it reports a stop or an error, so a followed text may have looked whole
   * for a moment. Call this after a complete replay, so that Retry replaces that text.
   */
  markCutOffText(): void {
    for (const entry of cutOffText(this.replayed.transcript)) {
      const shown = this.#counterparts.get(entry);
      if (entry.kind !== 'text' || !entry.cutOff || shown?.kind !== 'text') continue;
      if (shown.content === entry.content) shown.endStreaming({ cutOff: true });
    }
  }

  #note(change: ThreadChange): void {
    if ('entry' in change) this.#changed.add(change.entry);
    if (change.type === 'turn') this.#changedTurns.add(change.turn);
    if (change.type === 'state') {
      this.#stateChanged = true;
      this.#rejoinedState?.update(this.replayed.state);
    }
    if (change.type === 'append' || change.type === 'tree') this.#pathChanged = true;
    if (change.type === 'tree') this.#removed = this.#removed.concat(change.removed);
  }

  #reconcileState(): void {
    const shown = this.#shown;
    shown.setState(this.#rejoinedState ? this.#rejoinedState.applyTo(shown.state) : this.replayed.state);
  }

  #reconcilePath(): void {
    const { transcript } = this.#shown;
    graftBranches(this.#shown, this.replayed);
    const turns = this.#isOnShownPath
      ? this.replayed.transcript.turns
      : turnsOnShownPath(this.#shown, this.replayed);
    this.#endsElsewhere = turns.length < this.replayed.transcript.turns.length;
    const counterparts = turns.flatMap(({ entries }, index) =>
      entries.map((entry) => this.#counterparts.get(entry) ?? this.#pairUp(entry, turns[index - 1])),
    );

    const unwanted = this.#takeRemoved();
    const followers = groupNewEntries(counterparts, (entry) => transcript.isOnPath(entry));
    const path: (Entry | Entry[])[] = [];
    let newEntries = followers.get(undefined)!;
    for (const entry of transcript.entries) {
      // The replay of a single run lacks the question that led to it, and the run belongs below that.
      const isEarlierQuestion = entry.kind === 'interrupt' && !followers.has(entry);
      if (!isEarlierQuestion) {
        path.push(newEntries);
        newEntries = followers.get(entry) ?? [];
      }
      if (!unwanted.has(entry)) path.push(entry);
    }
    transcript.replacePath([...path, newEntries].flat());
  }

  /** Finds or makes the shown entry for a replayed one. */
  #pairUp(entry: Entry, turnBefore: TurnNode | undefined): Entry {
    let counterpart = this.#findMatch(entry, turnBefore);
    if (counterpart) this.#changed.add(entry);
    counterpart ??= this.#shown.transcript.createFromData(entry.key, entry.toData());
    this.#counterparts.set(entry, counterpart);
    this.#matched.add(counterpart);
    return counterpart;
  }

  #findMatch(entry: Entry, turnBefore?: TurnNode): Entry | undefined {
    const { transcript } = this.#shown;
    // A text that a snapshot renamed still has the key that it got from its first id.
    const candidates =
      entry.kind === 'call'
        ? [transcript.call(entry.id)]
        : [...transcript.entriesOf(entry.envelope.id), transcript.entry(entry.key)];
    const isMatch = (shown: Entry): boolean =>
      isSameKind(shown, entry) && this.#canBeMatched(shown) && !this.#isNamesake(shown, entry, turnBefore);
    return candidates.find((shown) => shown && isMatch(shown));
  }

  /**
   * Whether a shown interrupt only has the id of a replayed one. A fork's replay lacks the interrupts from before
   * the fork, so those are never matched, and a later one must not be taken for them.
   */
  #isNamesake(shown: Entry, entry: Entry, turnBefore: TurnNode | undefined): boolean {
    if (shown.kind !== 'interrupt' || entry.kind !== 'interrupt') return false;
    if (shown.interrupt.toolCallId !== entry.interrupt.toolCallId) return true;
    const { transcript } = this.#shown;
    const [message] = turnBefore?.entries ?? [];
    const shownMessage = message && this.#counterparts.get(message);
    if (!shownMessage) return false;
    const position = (each: Entry): number => transcript.turns.indexOf(transcript.turnOf(each)!);
    return !transcript.isOnPath(shownMessage) || position(shown) < position(shownMessage);
  }

  /** A server may use the id of an interrupt or a sub-agent again. A lone run never means one of an earlier run. */
  #canBeMatched(shown: Entry): boolean {
    const { transcript } = this.#shown;
    if (!transcript.isOnPath(shown) || this.#matched.has(shown)) return false;
    if (!this.#isLoneRun) return true;
    if (shown.kind === 'interrupt') return shown.status === 'open';
    return shown.kind !== 'subagent' || transcript.turnOf(shown) === transcript.turns.at(-1);
  }

  /** The shown entries that the replay has removed, through a snapshot or an edit of the first release. */
  #takeRemoved(): Set<Entry | undefined> {
    const removed = this.#removed.map((entry) => this.#counterparts.get(entry) ?? this.#findMatch(entry));
    this.#removed = [];
    return new Set(this.#endsElsewhere ? [] : removed);
  }

  /** A page that went away in the middle of a run has not stored the run's usage, nor what it did to the shared state. */
  #adoptDetails({ entries, details }: TurnNode): void {
    const { transcript } = this.#shown;
    const counterpart = entries.map((entry) => this.#counterparts.get(entry)).find(Boolean);
    const turn = counterpart && transcript.turnOf(counterpart);
    if (!turn) return;

    const { stateChanges = [], usage = {} } = details;
    if (stateChanges.length) {
      transcript.updateTurn(turn, {
        stateChanges: mergeStateChanges(turn.details.stateChanges ?? [], stateChanges),
      });
    }

    // A replayed turn may include the runs of a reply that was regenerated.
    const isCounted = (runId: string): boolean =>
      turn.alternatives.some((each) => each.details.usage?.[runId]);
    const added = Object.entries(usage).filter(([runId]) => !isCounted(runId));
    if (added.length) {
      transcript.updateTurn(turn, { usage: { ...turn.details.usage, ...Object.fromEntries(added) } });
    }
  }
}

/** If a connection broke, the shown turn has only the first part of its last run's change. */
function mergeStateChanges(
  shown: readonly StateChange[],
  replayed: readonly StateChange[],
): readonly StateChange[] {
  if (replayed.length > shown.length) return replayed;
  const last = replayed.at(-1)!;
  const earlier = shown.filter(({ position }) => position < last.position);
  return shown.length - earlier.length <= 1 ? [...earlier, last] : shown;
}

function isSameKind(a: Entry, b: Entry): boolean {
  return a.kind === b.kind && a.envelope.role === b.envelope.role;
}

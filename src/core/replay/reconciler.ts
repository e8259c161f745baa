import { groupNewEntries } from '../ingest/merge-messages.js';
import { Thread, type ThreadChange } from '../threads/thread.js';
import type { Entry } from '../transcript/entries.js';
import { adopt } from './adopt.js';

/**
 * Gives a replay a thread of its own to be read into, and carries what it finds over to the thread that is shown.
 * The shown entries keep their identity, so nothing flashes, and what the replay lacks is kept.
 */
export class Reconciler {
  /** The thread to read the replay into. */
  readonly replayed: Thread;
  readonly #shown: Thread;
  /** The shown entry for each replayed one. */
  readonly #counterparts = new Map<Entry, Entry>();
  readonly #matched = new Set<Entry>();

  // What has happened in the replayed thread since it was last reconciled.
  readonly #changed = new Set<Entry>();
  #removed: Entry[] = [];
  #pathChanged = false;
  #stateChanged = false;

  constructor(shown: Thread) {
    this.#shown = shown;
    this.replayed = new Thread(shown.id);
    this.replayed.setState(shown.state);
    this.replayed.subscribe((change) => this.#note(change));
  }

  /** Brings the shown thread up to date with what has been read so far. It may be called any number of times. */
  reconcile(): void {
    if (this.#pathChanged) this.#reconcilePath();
    for (const entry of this.#changed) {
      const counterpart = this.#counterparts.get(entry);
      if (counterpart) adopt(counterpart, entry);
    }
    if (this.#stateChanged) this.#shown.setState(this.replayed.state);
    this.#changed.clear();
    this.#pathChanged = false;
    this.#stateChanged = false;
  }

  /**
   * A runtime compacts each message of a finished run into one stretch of text, where the shown thread may have
   * several. Call this after a complete replay, to remove the stretches whose text the first one now holds.
   */
  removeSupersededText(): void {
    const { transcript } = this.replayed;
    const isSuperseded = (entry: Entry): boolean =>
      entry.kind === 'text' &&
      !this.#matched.has(entry) &&
      transcript.entriesOf(entry.envelope.id).some((other) => isSameKind(entry, other));
    this.#shown.transcript.removeEntries(isSuperseded);
  }

  #note(change: ThreadChange): void {
    if ('entry' in change) this.#changed.add(change.entry);
    if (change.type === 'state') this.#stateChanged = true;
    if (change.type === 'append' || change.type === 'tree') this.#pathChanged = true;
    if (change.type === 'tree') this.#removed = this.#removed.concat(change.removed);
  }

  #reconcilePath(): void {
    const { transcript } = this.#shown;
    const elsewhere = this.#idsOffPath();
    const counterparts: Entry[] = [];
    for (const entry of this.replayed.transcript.entries) {
      const counterpart = this.#counterparts.get(entry) ?? this.#pairUp(entry, elsewhere);
      if (counterpart) counterparts.push(counterpart);
    }

    const unwanted = this.#takeRemoved();
    const followers = groupNewEntries(counterparts, (entry) => transcript.isOnPath(entry));
    const path = [...followers.get(undefined)!];
    for (const entry of transcript.entries) {
      if (!unwanted.has(entry)) path.push(entry);
      for (const follower of followers.get(entry) ?? []) path.push(follower);
    }
    transcript.replacePath(path);
  }

  /** The ids of messages that the person has left behind by an edit. A replay must not bring them back. */
  #idsOffPath(): Set<string> {
    const { transcript, run } = this.#shown;
    const entries = transcript.outline().flatMap((turn) => turn.entries);
    const offPath = entries.filter((entry) => !transcript.isOnPath(entry));
    return new Set([...run.dropped, ...offPath.map(({ envelope }) => envelope.id)]);
  }

  /** Finds or makes the shown entry for a replayed one. */
  #pairUp(entry: Entry, idsOffPath: Set<string>): Entry | undefined {
    let counterpart = this.#findMatch(entry);
    if (counterpart) this.#changed.add(entry);
    else if (idsOffPath.has(entry.envelope.id)) return undefined;
    counterpart ??= this.#shown.transcript.createFromData(entry.key, entry.toData());
    this.#counterparts.set(entry, counterpart);
    this.#matched.add(counterpart);
    return counterpart;
  }

  #findMatch(entry: Entry): Entry | undefined {
    const { transcript } = this.#shown;
    // A text that a snapshot renamed still has the key that it got from its first id.
    const candidates =
      entry.kind === 'call'
        ? [transcript.call(entry.id)]
        : [...transcript.entriesOf(entry.envelope.id), transcript.entry(entry.key)];
    return candidates.find(
      (shown) => shown && transcript.isOnPath(shown) && isSameKind(shown, entry) && !this.#matched.has(shown),
    );
  }

  /** The shown entries that the replay has removed, through a snapshot or an edit that was made elsewhere. */
  #takeRemoved(): Set<Entry | undefined> {
    const { transcript } = this.#shown;
    const removed = this.#removed.map((entry) => this.#counterparts.get(entry) ?? this.#findMatch(entry));
    this.#removed = [];
    // The replay follows the branch that ran last, and the person may since have gone back to another.
    const firstFork = transcript.turns.findIndex((turn) => turn.alternatives.length > 1);
    const protectedEntries = new Set(
      firstFork < 0 ? [] : transcript.turns.slice(firstFork).flatMap((turn) => turn.entries),
    );
    return new Set(removed.filter((entry) => entry && !protectedEntries.has(entry)));
  }
}

function isSameKind(a: Entry, b: Entry): boolean {
  return a.kind === b.kind && a.envelope.role === b.envelope.role;
}

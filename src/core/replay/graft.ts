// How the branches of a replay relate to those of the thread that is shown.
import type { Thread } from '../threads/thread.js';
import type { Entry } from '../transcript/entries.js';
import type { TurnNode, TurnOutline } from '../transcript/turn-tree.js';

/**
 * Copies the alternatives that only the replay has, which were made on another device, with all that follows them.
 * If the last run was in one of them, that one is selected.
 */
export function graftBranches(shown: Thread, replayed: Thread): void {
  const { transcript, run } = shown;
  run.addDeletedTurns(replayed.run.deletedTurns);
  run.raisePathChangeCount(replayed.run.pathChangeCount);
  const replayedPath = replayed.transcript.turns.map(({ id }) => id);
  const grafted = new Map<string, TurnOutline>();
  for (const turn of replayed.transcript.outline()) {
    const { id, parentId } = turn;
    if (transcript.turn(id) || run.deletedTurns.includes(id)) continue;
    const isAlternative = replayed.transcript.turn(id)!.alternatives.length > 1;
    const hasPlace = parentId === null || !!transcript.turn(parentId);
    if (!(isAlternative && hasPlace) && !grafted.has(parentId!)) continue;
    const entries = turn.entries.map((entry) => transcript.createFromData(entry.key, entry.toData()));
    grafted.set(id, { ...turn, entries });
  }
  if (!grafted.size) return;

  const ranInGraft = grafted.has(replayedPath.at(-1)!);
  const shownPath = transcript.turns.map(({ id }) => id);
  const preferred = [...(ranInGraft ? replayedPath : shownPath), ...transcript.selection];
  transcript.load([...transcript.outline(), ...grafted.values()], preferred);
}

/** The turns of the replay's path, up to the first that belongs to a branch which the person has left. */
export function turnsOnShownPath(shown: Thread, replayed: Thread): readonly TurnNode[] {
  const { transcript, run } = shown;
  const shownTurns = new Set(transcript.turns);
  const offPath = transcript.outline().filter(({ id }) => !shownTurns.has(transcript.turn(id)!));
  const offPathParents = new Map(offPath.map(({ id, parentId }) => [id, parentId]));
  const offPathIds = offPath.flatMap(({ entries }) => entries.map(({ envelope }) => envelope.id));
  const leftMessageIds = new Set([...run.dropped, ...offPathIds]);

  const wasLeft = ({ envelope: { id } }: Entry): boolean =>
    leftMessageIds.has(id) && !transcript.entriesOf(id).length;
  const { turns } = replayed.transcript;
  const isElsewhere = ({ id, entries }: TurnNode, index: number): boolean => {
    // The parent is compared because a server may use one message id in several branches.
    if (run.deletedTurns.includes(id) || offPathParents.get(id) === (turns[index - 1]?.id ?? null))
      return true;
    // A turn can have another id in a replay, as when a snapshot renamed its first message.
    return entries.length > 0 && entries.every(wasLeft);
  };
  const firstElsewhere = turns.findIndex(isElsewhere);
  return firstElsewhere < 0 ? turns : turns.slice(0, firstElsewhere);
}

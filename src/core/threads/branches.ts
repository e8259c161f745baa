// Changes of the selected path. The caller stops the run first, and starts the next one.
import { newId, newOrderedId } from '../../util/ids.js';
import { defined } from '../../util/json.js';
import type { MessageContent } from '../props.js';
import { redoChanges, type StateChange, undoChanges } from '../transcript/state-change.js';
import type { TextEntry } from '../transcript/text-entry.js';
import { REPLY_PREFIX, type Transcript } from '../transcript/transcript.js';
import type { TurnNode } from '../transcript/turn-tree.js';
import { copyEntries } from './kept-calls.js';
import type { Thread } from './thread.js';

export function createUserMessage(
  transcript: Transcript,
  content: MessageContent,
  id = newOrderedId(),
): TextEntry {
  const entry = transcript.createText({ id, role: 'user' });
  entry.setContent(content);
  return entry;
}

const stateChangesOf = (turns: readonly TurnNode[]): StateChange[] =>
  turns.flatMap(({ details }) => details.stateChanges ?? []);

/** Makes a change to the path, and takes the shared state along: back to where the paths part, and forward again. */
export function withState(thread: Thread, change: () => void): void {
  const { transcript } = thread;
  const before = stateChangesOf(transcript.turns);
  change();
  const after = stateChangesOf(transcript.turns);
  let shared = 0;
  while (shared < before.length && before[shared] === after[shared]) shared++;
  const stateAtFork = undoChanges(thread.state, before.slice(shared));
  thread.setState(redoChanges(stateAtFork, after.slice(shared)));
}

/** A runtime would bring back the messages that leave the path, so their ids are noted for the next run to carry. */
function changePath(thread: Thread, change: () => void): void {
  const { transcript, run } = thread;
  const idsBefore = transcript.entries.map(({ envelope }) => envelope.id);
  withState(thread, change);
  const ids = new Set([...run.dropped, ...idsBefore]);
  run.notePathChange([...ids].filter((id) => !transcript.entriesOf(id).length));
}

/** Puts another message beside one of the user's. */
export function branchUserTurn(
  thread: Thread,
  turn: TurnNode,
  content: MessageContent,
  wireThreadId: string | undefined,
): void {
  const { transcript } = thread;
  changePath(thread, () => {
    const message = createUserMessage(transcript, content);
    const details = defined({ createdAt: Date.now(), wireThreadId });
    transcript.addAlternative(turn, message.key, [message], details);
  });
}

/** Adds a reply beside one on the path, with a copy of that one's first `keptCount` entries. */
export function addReply(transcript: Transcript, beside: TurnNode, id: string, keptCount: number): TurnNode {
  // A run that changed the state before anything was said belongs to the old reply, and not to the user's message.
  const question = transcript.turns[transcript.turns.indexOf(beside) - 1];
  if (question?.details.stateChanges) {
    transcript.updateTurn(beside, { stateChanges: stateChangesOf([question, beside]) });
    transcript.updateTurn(question, { stateChanges: undefined });
  }

  const entries = copyEntries(transcript, beside.entries.slice(0, keptCount), id);
  const keptChanges = stateChangesOf([beside]).filter(({ position }) => position < keptCount);
  const details = defined({
    keptCallId: entries.findLast((entry) => entry.kind === 'call')?.id,
    stateChanges: keptChanges.length ? keptChanges : undefined,
  });
  transcript.addAlternative(beside, id, entries, details);
  return transcript.turn(id)!;
}

/** Puts another reply beside one of the agent's, for the next run to fill. */
export function branchReply(
  thread: Thread,
  turn: TurnNode,
  keptCount: number,
  wireThreadId: string | undefined,
): void {
  const { transcript } = thread;
  changePath(thread, () => {
    const reply = addReply(transcript, turn, REPLY_PREFIX + newId(), keptCount);
    transcript.updateTurn(reply, { createdAt: Date.now(), wireThreadId });
  });
}

/** Undoes what the runs of the last turn did to the shared state, for a turn in which the agent said nothing. */
export function resetLastTurn(thread: Thread): void {
  const { transcript } = thread;
  withState(thread, () => transcript.updateTurn(transcript.turns.at(-1)!, { stateChanges: undefined }));
}

/** A replay may have left a call of another branch without its result. Showing that branch must not run it. */
function markUndecidedCallsRestored({ transcript }: Thread): void {
  for (const call of transcript.openCalls) {
    if (call.state === 'pending' || call.state === 'streaming') call.setRestored(true);
  }
}

export function selectTurn(thread: Thread, turn: TurnNode): void {
  changePath(thread, () => thread.transcript.selectTurn(turn));
  markUndecidedCallsRestored(thread);
  thread.run.clearFailure();
}

export function deleteTurn(thread: Thread, turn: TurnNode): void {
  changePath(thread, () => thread.transcript.removeTurn(turn));
  markUndecidedCallsRestored(thread);
  thread.run.addDeletedTurns([turn.id]);
  thread.run.clearFailure();
}

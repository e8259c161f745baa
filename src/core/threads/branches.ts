// Changes of the selected path. The caller stops the run first, and starts the next one.
import { newId } from '../../util/ids.js';
import type { MessageContent } from '../props.js';
import type { TextEntry } from '../transcript/text-entry.js';
import type { Transcript } from '../transcript/transcript.js';
import type { TurnNode } from '../transcript/turn-tree.js';
import type { Thread } from './thread.js';

export function createUserMessage(transcript: Transcript, content: MessageContent, id = newId()): TextEntry {
  const entry = transcript.createText({ id, role: 'user' });
  entry.setContent(content);
  return entry;
}

/** A runtime would bring back the messages that leave the path, so their ids are noted for the next run to carry. */
function changePath({ transcript, run }: Thread, change: () => void): void {
  const idsBefore = transcript.entries.map(({ envelope }) => envelope.id);
  change();
  const ids = new Set([...run.dropped, ...idsBefore]);
  run.setDropped([...ids].filter((id) => !transcript.entriesOf(id).length));
  run.cancelFollowUp();
}

/** Puts another message beside one of the user's. */
export function branchUserTurn(thread: Thread, turn: TurnNode, content: MessageContent): void {
  const { transcript } = thread;
  changePath(thread, () => {
    transcript.addAlternative(turn, [createUserMessage(transcript, content)], Date.now());
  });
}

/** Puts an empty reply beside one of the agent's, for the next run to fill. */
export function branchReply(thread: Thread, turn: TurnNode): void {
  const { transcript } = thread;
  const isUnused = !turn.entries.length && turn === transcript.turns.at(-1);
  if (!isUnused) changePath(thread, () => transcript.addAlternative(turn, [], Date.now()));
}

export function selectTurn(thread: Thread, turn: TurnNode): void {
  changePath(thread, () => thread.transcript.selectTurn(turn));
  thread.run.clearFailure();
}

export function deleteTurn(thread: Thread, turn: TurnNode): void {
  changePath(thread, () => thread.transcript.removeTurn(turn));
  thread.run.clearFailure();
}

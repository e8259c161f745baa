import type { Message } from '../../protocol/types.js';
import type { BranchNote } from '../dialects/branch-note.js';
import { addReply, createUserMessage } from '../threads/branches.js';
import type { Thread } from '../threads/thread.js';
import type { Entry } from '../transcript/entries.js';
import { REPLY_PREFIX, type Transcript } from '../transcript/transcript.js';
import type { TurnNode } from '../transcript/turn-tree.js';

/** The turn that is selected after `parent`, or the first turn if there is no parent. */
const turnAfter = ({ turns }: Transcript, parent: TurnNode | undefined): TurnNode | undefined =>
  turns[parent ? turns.lastIndexOf(parent) + 1 : 0];

function beginReply(
  transcript: Transcript,
  old: TurnNode | undefined,
  id: string,
  keptCallId: unknown,
): void {
  if (!old) return transcript.appendEmptyReply(id);
  if (old.role !== 'assistant') return;
  const isLastKept = (entry: Entry): boolean => entry.kind === 'call' && entry.id === keptCallId;
  const source = old.alternatives.findLast(({ entries }) => entries.some(isLastKept)) ?? old;
  transcript.selectTurn(source);
  let keptCount = source.entries.findIndex(isLastKept) + 1;
  while (keptCount && source.entries[keptCount]?.kind === 'interrupt') keptCount++;
  addReply(transcript, source, id, keptCount);
}

/**
 * Selects the branch that a replayed run continued, and adds the alternatives that the run began.
 * `messages` are those of the run's input. The caller merges the rest of them afterwards.
 */
export function followBranch(
  thread: Thread,
  note: BranchNote,
  messages: Message[],
  merge: (messages: Message[]) => void,
): void {
  const { transcript } = thread;
  thread.run.raisePathChangeCount(note.changes);
  thread.run.addDeletedTurns(note.deleted);
  transcript.selectTurns(note.path);

  const lastKnown = note.path.findLastIndex((id) => transcript.turn(id));
  let parent = transcript.turn(note.path[lastKnown] ?? '');
  let merged = 0;
  for (const id of note.path.slice(lastKnown + 1)) {
    const old = turnAfter(transcript, parent);
    const index = messages.findIndex((message, i) => i >= merged && `user:${message.id}` === id);
    const message = messages[index];
    if (id.startsWith(REPLY_PREFIX)) {
      beginReply(transcript, old, id, note.keptCalls[id]);
    } else if (message?.role === 'user') {
      if (old?.role === 'user') {
        transcript.addAlternative(old, id, [createUserMessage(transcript, message.content, message.id)], {});
      }
      merge(messages.slice(merged, index + 1));
      merged = index + 1;
    }
    parent = transcript.turn(id) ?? old ?? parent;
  }
}

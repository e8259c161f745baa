// A runtime saves a thread as a flat list of runs, each with its forwarded props. The first run after a change of
// branch carries a note among them, from which a later replay rebuilds the tree.
import { readObject } from '../../protocol/read-fields.js';
import { defined, type JsonObject, nonEmpty } from '../../util/json.js';
import type { Thread } from '../threads/thread.js';
import { forkedTurn } from '../threads/wire-id.js';

export interface BranchNote {
  /** The ids of the turns that the run continues. */
  path: string[];
  /** For each regenerated reply among them that kept calls of the old one: the id of the last of those calls. */
  keptCalls: JsonObject;
  /** The ids of all the alternatives that were deleted. */
  deleted: readonly string[];
  /** The id of the turn with which the run's server thread begins, if that is a fork. */
  fork?: string;
  /** How often the branch had changed before the run. This orders the runs of different forks. */
  changes: number;
}

export function branchNoteProps(thread: Thread): { chatBranch?: BranchNote } {
  const { transcript, run } = thread;
  if (!run.pathChanged) return {};
  const keptCalls = transcript.turns.map(({ id, details }) => [id, details.keptCallId]);
  const chatBranch = defined({
    path: transcript.turns.map(({ id }) => id),
    keptCalls: defined(Object.fromEntries(keptCalls)),
    deleted: run.deletedTurns,
    fork: forkedTurn(thread)?.id,
    changes: run.pathChangeCount,
  });
  return { chatBranch };
}

const readStrings = (value: unknown): string[] => (Array.isArray(value) ? value.filter(nonEmpty) : []);

export function readBranchNote(forwardedProps: unknown): BranchNote | undefined {
  const note = readObject(readObject(forwardedProps)?.chatBranch);
  if (!note) return undefined;
  return {
    path: readStrings(note.path),
    keptCalls: readObject(note.keptCalls) ?? {},
    deleted: readStrings(note.deleted),
    fork: nonEmpty(note.fork),
    changes: Number(note.changes) || 0,
  };
}

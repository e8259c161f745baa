import type { Ending } from '../ingest/run-reader.js';
import { withState } from '../threads/branches.js';
import { setInterrupted } from '../threads/endings.js';
import type { Thread } from '../threads/thread.js';
import { numberedForkId } from '../threads/wire-id.js';

/** The replay of one server thread, once it is over. */
export interface Replay {
  stream: { readonly receivedEvent: boolean };
  ending?: Ending;
}

/** A branch whose request never reached the server leaves a gap in the numbers, so one empty fork is not the end. */
const EMPTY_FORKS_AT_END = 2;

const couldNotBeRead = ({ ending }: Replay): boolean =>
  ending?.type === 'failed' && ending.problem.code !== 'run-failed';

/**
 * Reads the forks of a thread of which this page had stored nothing, and selects the branch that ran last.
 * Resolves to the replay of that branch, or to one that failed.
 *
 * @param first The replay of the thread's own id.
 * @param replay Reads one fork into the thread.
 */
export async function findBranches(
  thread: Thread,
  first: Replay,
  replay: (wireId: string, isNewFork: boolean) => Promise<Replay>,
  signal: AbortSignal,
): Promise<Replay> {
  if (couldNotBeRead(first)) return first;
  const { transcript, run } = thread;
  const noteBranch = (result: Replay) => {
    if (result.ending) setInterrupted(thread, result.ending.type !== 'finished');
    return { result, changes: run.pathChangeCount, turnIds: transcript.turns.map(({ id }) => id) };
  };

  let latest = noteBranch(first);
  let lastFound = first.stream.receivedEvent ? run.forkCount : -1;
  for (let number = run.forkCount + 1; number <= lastFound + EMPTY_FORKS_AT_END; number++) {
    const result = await replay(numberedForkId(thread, number), true);
    // A server that authorises its threads refuses the id of a fork that does not exist.
    const wasRefused = result.ending?.type === 'failed' && result.ending.problem.code === 'http';
    if (signal.aborted || (couldNotBeRead(result) && !wasRefused)) return result;
    if (!result.stream.receivedEvent) continue;
    lastFound = number;
    run.setForkCount(number);
    const branch = noteBranch(result);
    if (branch.changes > latest.changes) latest = branch;
  }
  if (lastFound > 0) withState(thread, () => transcript.selectTurns(latest.turnIds));
  return latest.result;
}

/** A replay brings back every run. This removes again the alternatives that were deleted. */
export function removeDeletedTurns(thread: Thread): void {
  const { transcript, run } = thread;
  for (const id of run.deletedTurns) {
    const turn = transcript.turn(id);
    if (turn && turn.alternatives.length > 1) withState(thread, () => transcript.removeTurn(turn));
  }
}

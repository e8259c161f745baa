import { findBranches, removeDeletedTurns, type Replay } from '../replay/find-branches.js';
import type { Thread } from '../threads/thread.js';
import { mayFork, usesRuntime, wireThreadId } from '../threads/wire-id.js';
import type { Read, Rejoiner } from './rejoiner.js';
import { emptyRequest } from './request.js';
import type { RunContext } from './run-context.js';

/** Reads a whole thread again from a server that keeps it. */
export class Replayer {
  /** Stays true after a replay that failed, so that Retry goes on with the search. */
  #mayHaveUnknownForks = false;

  constructor(
    private readonly thread: Thread,
    private readonly context: RunContext,
    private readonly rejoiner: Rejoiner,
    private readonly read: Read,
  ) {}

  /** Replays the selected branch. If this page knew nothing of the thread, it looks for the other branches too. */
  async replayThread(signal: AbortSignal, lastReplayFailed: boolean): Promise<Replay | undefined> {
    const { thread, context } = this;
    const { options } = context;
    await context.gate.pass(thread.id);
    if (signal.aborted) return undefined;
    const isUnknown = thread.transcript.isEmpty && usesRuntime(options) && mayFork(thread, options);
    this.#mayHaveUnknownForks = isUnknown || (this.#mayHaveUnknownForks && lastReplayFailed);
    const replay = (wireId: string, isNewFork?: boolean): Promise<Replay> =>
      this.#replay(wireId, signal, isNewFork);

    let selected = await replay(wireThreadId(thread));
    if (this.#mayHaveUnknownForks && !signal.aborted) {
      selected = await findBranches(thread, selected, replay, signal);
    }
    if (!signal.aborted) removeDeletedTurns(thread);
    return selected;
  }

  async #replay(wireId: string, signal: AbortSignal, isNewFork?: boolean): Promise<Replay> {
    const input = emptyRequest(wireId, { ...this.context.options.forwardedProps });
    const replay = await this.read(input, { type: 'replay', isNewFork });
    const { stream } = replay;
    return stream.isFollowing ? { stream, ending: await this.rejoiner.followToEnd(replay, signal) } : replay;
  }
}

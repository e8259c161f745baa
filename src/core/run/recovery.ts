import { messageOf } from '../../protocol/problems.js';
import type { RunAgentInput } from '../../protocol/types.js';
import { loadOnce } from '../../util/load-once.js';
import type { Ending } from '../ingest/run-reader.js';
import type { Replay } from '../replay/find-branches.js';
import type { Thread } from '../threads/thread.js';
import type { Connection } from './connection.js';
import { type EndedStream, hasDropped } from './rejoin.js';
import type { Rejoiner } from './rejoiner.js';
import type { Replayer } from './replayer.js';
import type { RunContext } from './run-context.js';
import type { ReaderClass, StreamPurpose } from './run-stream.js';

/** Fetches the code that replays threads and rejoins runs. */
export const loadRecovery = loadOnce(() => import('./recovery-code.js'));

/** Opens a stream into the thread, and resolves when it is over. */
type Read = (input: RunAgentInput, purpose: StreamPurpose, Reader: ReaderClass) => Promise<EndedStream>;

interface Loaded {
  rejoiner: Rejoiner;
  replayer: Replayer;
}

/** Without the code, the server is as good as unreachable: nothing is known of the run, and Retry asks again. */
function failedToLoad(error: unknown): Ending {
  const message = `The code to catch up with the agent did not load: ${messageOf(error)}`;
  return { type: 'failed', problem: { code: 'network', message, cause: error } };
}

/** Gets back from the server what a thread has missed. The code for that loads only for a transport that can do it. */
export class Recovery {
  readonly #load = loadOnce(() => this.#create());

  constructor(
    private readonly thread: Thread,
    private readonly context: RunContext,
    private readonly connection: Connection,
    private readonly read: Read,
  ) {}

  /** Whether the thread has a run that has not finished, and a way to look for it. */
  get canResume(): boolean {
    return !!this.thread.run.unfinishedRunId && this.#isPossible;
  }

  get #isPossible(): boolean {
    const { rejoin, connect } = this.context.transport();
    return !!(rejoin ?? connect);
  }

  /** Fetches the code ahead of need, since the need comes when the network has gone. A failure shows only then. */
  preload(): void {
    if (this.#isPossible) loadRecovery().catch(() => {});
  }

  /** Resolves to how a stream's run ended. If the connection dropped before that, it rejoins the run first. */
  async followToEnd(first: EndedStream, signal: AbortSignal): Promise<Ending | undefined> {
    if (signal.aborted || !hasDropped(first) || !this.#isPossible) return first.ending;
    return this.#load().then(
      ({ rejoiner }) => rejoiner.followToEnd(first, signal),
      () => first.ending,
    );
  }

  /** See `Rejoiner.resume`. */
  resume(signal: AbortSignal, failureMessage?: string): Promise<Ending | undefined> {
    return this.#load().then(({ rejoiner }) => rejoiner.resume(signal, failureMessage), failedToLoad);
  }

  /** See `Replayer.replayThread`. */
  replayThread(signal: AbortSignal, lastReplayFailed: boolean): Promise<Partial<Replay> | undefined> {
    return this.#load().then(
      ({ replayer }) => replayer.replayThread(signal, lastReplayFailed),
      (error: unknown) => ({ ending: failedToLoad(error) }),
    );
  }

  async #create(): Promise<Loaded> {
    const { Rejoiner, Replayer, ReplayReader } = await loadRecovery();
    const { thread, context, connection } = this;
    const read = (input: RunAgentInput, purpose: StreamPurpose): Promise<EndedStream> =>
      this.read(input, purpose, ReplayReader);
    const rejoiner = new Rejoiner(thread, context, connection, read);
    return { rejoiner, replayer: new Replayer(thread, context, rejoiner, read) };
  }
}

import { INCOMPLETE_RUN, type Problem, toProblem } from '../../protocol/problems.js';
import { readObject } from '../../protocol/read-fields.js';
import type { RunAgentInput } from '../../protocol/types.js';
import type { ReadOptions } from '../ingest/read-context.js';
import type { Ending } from '../ingest/run-reader.js';
import type { StreamReader } from '../ingest/stream-reader.js';
import type { Stream, ThreadView, Transport } from '../ports/transport.js';
import type { ReplayReader } from '../replay/replay-reader.js';
import { currentWork, type Work } from '../threads/cut-off.js';
import type { Thread } from '../threads/thread.js';
import { viewThread } from './request.js';
import { stopRun } from './stop-run.js';

/** How long a server may hold its stream open in silence after a run's final event. Another run may begin on it. */
const LINGER_MS = 2000;

/** What a stream is for. `onFound` is called once the server has shown that it has the run. */
export type StreamPurpose =
  | { type: 'run'; onFound?(): void }
  | { type: 'replay'; isNewFork?: boolean }
  /** `runId` is the server's name for the run, which need not be the request's. */
  | { type: 'rejoin'; runId: string; onFound?(): void };

/** A run is read by a `StreamReader`. A replay or a rejoin is read by a `ReplayReader`, which loads on need. */
export type ReaderClass = typeof StreamReader | typeof ReplayReader;

function streamFor({ type }: StreamPurpose, { run, connect, rejoin }: Transport): Stream {
  if (type === 'run') return run;
  return type === 'rejoin' && rejoin ? rejoin : connect!;
}

/** One request and its stream, from the POST until the last byte or a stop. */
export class RunStream {
  /** Resolves when the stream is over. A replay of nothing has no ending, nor has a rejoin that finds no run. */
  readonly ended: Promise<Ending | undefined>;
  readonly #abort = new AbortController();
  readonly #reader: StreamReader | ReplayReader;
  #posted: boolean;
  #hasFoundRun = false;
  #eventsInRun = 0;
  #endedRuns = 0;
  #lastWork: Work = { steps: [], subagents: [] };
  #onNextEvent?: () => void;
  #lingerTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly thread: Thread,
    private readonly transport: Transport,
    readonly input: RunAgentInput,
    private readonly purpose: StreamPurpose,
    Reader: ReaderClass,
    listeners: Omit<ReadOptions, 'replay' | 'isNewFork' | 'isRejoin'>,
  ) {
    const isRejoin = purpose.type === 'rejoin';
    const options: ReadOptions = {
      ...listeners,
      isRejoin,
      replay: purpose.type !== 'run',
      isNewFork: purpose.type === 'replay' && purpose.isNewFork,
      loneRunHistory: isRejoin && transport.rejoin ? input.messages : undefined,
      isLastRunOnly: transport.connectsToLastRun,
      onEvent: (event) => {
        if (!this.#isSeeking) listeners.onEvent(event);
      },
    };
    this.#reader = new Reader(thread, options, input.runId);
    this.#posted = isRejoin;
    // An agent in the page may send events at once, so the request waits until the caller has this object.
    this.ended = Promise.resolve().then(() => this.#read(streamFor(purpose, transport)));
  }

  get isReplay(): boolean {
    return this.purpose.type === 'replay';
  }

  /** Whether the server may know of the run. */
  get posted(): boolean {
    return this.#posted;
  }

  /** Whether the server has answered with any event. For a rejoin, those of earlier runs do not count. */
  get receivedEvent(): boolean {
    return this.#reader.receivedEvent && !this.#isSeeking;
  }

  /** How many events the latest run has had. */
  get eventsInRun(): number {
    return this.#eventsInRun;
  }

  /** What the run was doing when the stream ended. */
  get lastWork(): Work {
    return this.#lastWork;
  }

  /** The id of the latest run, as the server has named it. */
  get runId(): string {
    return this.#reader.runId;
  }

  /** Whether the stream is in the middle of a run. */
  get midRun(): boolean {
    return this.#isSeeking || (!this.#reader.ending && (this.receivedEvent || !this.isReplay));
  }

  /** Whether this is a replay that is being shown as it arrives. */
  get isFollowing(): boolean {
    return 'isLive' in this.#reader && this.#reader.isLive;
  }

  /** A runtime replays the whole thread, so a rejoin has to pass the earlier runs first. */
  get #isSeeking(): boolean {
    return this.purpose.type === 'rejoin' && !this.#hasFoundRun;
  }

  /** How many runs have ended since this was last called. */
  takeEndedRuns(): number {
    const count = this.#endedRuns;
    this.#endedRuns = 0;
    return count;
  }

  /** Shows a replay as it arrives from now on, because it has reached a run that is still going. */
  followLiveRun(): void {
    if ('goLive' in this.#reader && !this.#isSeeking) this.#reader.goLive();
  }

  /** Stops reading. A server that outlives its connections goes on with the run. */
  detach(): void {
    this.#reader.close();
    this.#abort.abort();
  }

  /** Ends the run on the server too. Resolves when the thread is free for another. */
  async stop(): Promise<void> {
    const { transport, input, ended } = this;
    if (transport.stop && this.#posted && this.midRun) {
      this.#reader.close();
      const runId = this.isReplay ? this.runId : input.runId;
      const requestStop = (): Promise<boolean> => transport.stop!(input.threadId, runId);
      const isNew = this.purpose.type === 'run' && !this.receivedEvent;
      await stopRun({ requestStop, ended, firstEvent: isNew ? this.#nextEvent() : undefined });
    }
    this.detach();
  }

  #nextEvent(): Promise<void> {
    return new Promise((resolve) => {
      this.#onNextEvent = resolve;
    });
  }

  async #read(stream: Stream): Promise<Ending | undefined> {
    let problem: Problem | undefined;
    try {
      await this.#untilEndOrAbort(stream);
    } catch (error) {
      problem = toProblem(error, 'request-failed');
      this.#abort.abort();
    }
    clearTimeout(this.#lingerTimer);
    this.#lastWork = currentWork(this.thread);
    this.#reader.close();

    // Once a run has had its final event, a connection that breaks has lost nothing. A replay may have.
    if (problem && (this.isReplay || this.midRun)) return { type: 'failed', problem };
    const { ending, receivedEvent } = this.#reader;
    if (this.#isSeeking && (ending || !receivedEvent)) return undefined;
    return this.midRun ? { type: 'failed', problem: INCOMPLETE_RUN } : ending;
  }

  /** An agent in the page need not heed the signal, so after an abort its end is not waited for. */
  #untilEndOrAbort(stream: Stream): Promise<unknown> {
    const { signal } = this.#abort;
    if (signal.aborted) return Promise.resolve();
    const onPost = (): void => {
      this.#posted = true;
    };
    const onEvent = (event: unknown): void => this.#onEvent(event);
    const readThread = (): ThreadView => viewThread(this.thread);
    return new Promise((resolve, reject) => {
      signal.addEventListener('abort', resolve);
      stream(this.input, { signal, onPost, onEvent, readThread }).then(resolve, reject);
    });
  }

  #onEvent(event: unknown): void {
    this.#onNextEvent?.();
    this.#onNextEvent = undefined;
    if (!this.#hasFoundRun && !this.#reader.isClosed) this.#lookForRun(event);
    if (this.#reader.ending) this.#eventsInRun = 0;
    if (!this.#isSeeking) this.#eventsInRun++;
    const wasInRun = !this.#reader.ending;
    this.#reader.read(event);
    if (wasInRun && this.#reader.ending) this.#endedRuns++;

    if (this.#lingerTimer) clearTimeout(this.#lingerTimer);
    const runIsOver = !this.isReplay && !this.midRun;
    this.#lingerTimer = runIsOver ? setTimeout(() => this.#abort.abort(), LINGER_MS) : undefined;
  }

  #lookForRun(event: unknown): void {
    const { purpose } = this;
    if (purpose.type === 'replay') return;
    const { type, runId, input } = readObject(event) ?? {};
    if (purpose.type === 'run') {
      this.#hasFoundRun = type !== 'RUN_ERROR';
    } else if (type === 'RUN_STARTED') {
      this.#hasFoundRun = runId === purpose.runId || readObject(input)?.runId === this.input.runId;
    }
    if (!this.#hasFoundRun) return;
    purpose.onFound?.();
    this.followLiveRun();
  }
}

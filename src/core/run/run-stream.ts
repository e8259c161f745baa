import { INCOMPLETE_RUN, type Problem, toProblem } from '../../protocol/problems.js';
import type { RunAgentInput } from '../../protocol/types.js';
import type { ReadOptions } from '../ingest/read-context.js';
import type { Ending } from '../ingest/run-reader.js';
import { StreamReader } from '../ingest/stream-reader.js';
import type { Stream, ThreadView, Transport } from '../ports/transport.js';
import { ReplayReader } from '../replay/replay-reader.js';
import type { Thread } from '../threads/thread.js';
import { viewThread } from './request.js';

/** How long a server may hold its stream open in silence after a run's final event. */
const LINGER_MS = 1000;
/** A server may hold a stopped thread until its running tool returns. After this long, the next request goes anyway. */
const STOP_MS = 60_000;

/** One request and its stream, from the POST until the last byte or a stop. */
export class RunStream {
  /** Resolves when the stream is over. A replay of nothing has no ending. */
  readonly ended: Promise<Ending | undefined>;
  readonly isReplay: boolean;
  readonly #abort = new AbortController();
  readonly #reader: StreamReader | ReplayReader;
  #posted = false;
  #onNextEvent?: () => void;
  #lingerTimer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly thread: Thread,
    private readonly transport: Transport,
    private readonly input: RunAgentInput,
    options: ReadOptions,
  ) {
    this.isReplay = options.replay;
    const Reader = options.replay ? ReplayReader : StreamReader;
    this.#reader = new Reader(thread, options, input.runId);
    const stream = options.replay ? transport.connect! : transport.run;
    // An agent in the page may send events at once, so the request waits until the caller has this object.
    this.ended = Promise.resolve().then(() => this.#read(stream));
  }

  /** Whether the server has answered with any event. */
  get receivedEvent(): boolean {
    return this.#reader.receivedEvent;
  }

  /** Whether the stream is in the middle of a run. */
  get midRun(): boolean {
    return !this.#reader.ending && (this.receivedEvent || !this.isReplay);
  }

  /** Shows a replay as it arrives from now on, because it has reached a run that is still going. */
  followLiveRun(): void {
    if (this.#reader instanceof ReplayReader) this.#reader.goLive();
  }

  /** Stops reading. A server that outlives its connections goes on with the run. */
  detach(): void {
    this.#reader.close();
    this.#abort.abort();
  }

  /** Ends the run on the server too. Resolves when the thread is free for another. */
  async stop(): Promise<void> {
    if (this.transport.stop && this.#posted && this.midRun) {
      this.#reader.close();
      await this.#stopOnServer();
    }
    this.detach();
  }

  /** The server ends the stream once it has let go of the thread. */
  async #stopOnServer(): Promise<void> {
    const runId = this.isReplay ? this.#reader.runId : this.input.runId;
    let timer: ReturnType<typeof setTimeout> | undefined;
    await new Promise((resolve) => {
      const requestStop = (): void => void this.transport.stop?.(this.input.threadId, runId).catch(resolve);
      requestStop();
      // The stop may have overtaken its run, so it is repeated when the run shows itself.
      if (!this.receivedEvent) this.#onNextEvent = requestStop;
      timer = setTimeout(resolve, STOP_MS);
      void this.ended.then(resolve);
    });
    clearTimeout(timer);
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
    this.#reader.close();

    // Once a run has had its final event, a connection that breaks has lost nothing. A replay may have.
    const { ending } = this.#reader;
    if (problem && (this.isReplay || !ending)) return { type: 'failed', problem };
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
    this.#reader.read(event);

    if (this.#lingerTimer) clearTimeout(this.#lingerTimer);
    const runIsOver = this.#reader.ending && !this.isReplay;
    this.#lingerTimer = runIsOver ? setTimeout(() => this.#abort.abort(), LINGER_MS) : undefined;
  }
}

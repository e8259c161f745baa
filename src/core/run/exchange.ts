import { type Problem, toProblem } from '../../protocol/problems.js';
import type { RunAgentInput } from '../../protocol/types.js';
import type { Stream, Transport } from '../../transports/transport.js';
import { loadFor } from '../on-demand.js';
import type { Ending } from '../stream/run-reader.js';
import { StreamReader } from '../stream/stream-reader.js';
import { TOO_DEEP } from '../thread/arguments.js';
import type { Thread } from '../thread/thread.js';
import { offerQuestion } from './browser-calls.js';
import { type Host, INCOMPLETE } from './host.js';

/** How long a server may hold its stream open in silence after a run's final event. */
const LINGER_MS = 1000;
/** A runtime holds a stopped thread until its running tool returns. After this long, the next request goes regardless. */
const STOP_MS = 60_000;

/** One request and its stream, from the POST until the last byte or a stop. */
export class Exchange {
  /** Resolves when the stream is over. A replay of nothing has no ending. */
  readonly ended: Promise<Ending | undefined>;
  readonly #abort = new AbortController();
  readonly #reader: StreamReader;
  #posted = false;
  #onNextEvent?: () => void;

  constructor(
    host: Host,
    private readonly thread: Thread,
    private readonly transport: Transport,
    private readonly input: RunAgentInput,
    readonly replay = false,
  ) {
    this.#reader = new StreamReader(
      thread,
      host.scope,
      {
        warn: host.warn,
        event: host.event,
        callComplete(call) {
          if (call.tooDeep) host.report('json-too-deep', `${call.name}: ${TOO_DEEP}`);
          if (!replay) offerQuestion(call, host.scope);
        },
      },
      replay,
      input.runId,
    );
    // Deferred, so that its owner knows of this exchange before an agent in the page can send an event.
    this.ended = Promise.resolve().then(() => this.#read(replay ? transport.connect! : transport.run));
  }

  /** Whether the server has answered with any event. */
  get heard(): boolean {
    return this.#reader.heard;
  }

  /** Whether the stream is in the middle of a run. */
  get open(): boolean {
    return !this.#reader.ending && (this.heard || !this.replay);
  }

  /** Stops reading. A runtime goes on with the run. */
  detach(): void {
    this.#reader.close();
    this.#abort.abort();
  }

  /** Ends the run on the server too, and resolves when the thread is free for another. */
  async stop(): Promise<void> {
    const { transport, thread, heard } = this;
    if (transport.stop && this.#posted && this.open) {
      this.#reader.close();
      const runId = this.replay ? this.#reader.runId : this.input.runId;
      let timer: ReturnType<typeof setTimeout>;
      await new Promise((freed) => {
        const ask = (): void => void transport.stop!(thread.id, runId).catch(freed);
        ask();
        if (!heard) this.#onNextEvent = ask; // The stop may have overtaken its run.
        timer = setTimeout(freed, STOP_MS);
        void this.ended.then(freed);
      });
      clearTimeout(timer!);
    }
    this.detach();
  }

  async #read(stream: Stream): Promise<Ending | undefined> {
    const reader = this.#reader;
    const { signal } = this.#abort;
    let linger: ReturnType<typeof setTimeout> | undefined;
    let problem: Problem | undefined;

    /** The events that are waiting, in order, behind one that needs more code. */
    let backlog: Promise<unknown> | undefined;

    const receive = (event: unknown): Promise<unknown> | void => {
      const turn = backlog?.then(() => loadFor(event)) ?? loadFor(event);
      if (!turn) return take(event);
      const taken: Promise<unknown> = turn.then(() => {
        take(event);
        if (backlog === taken) backlog = undefined;
      });
      return (backlog = taken).catch(() => this.#abort.abort());
    };
    const take = (event: unknown): void => {
      this.#onNextEvent?.();
      this.#onNextEvent = undefined;
      reader.take(event);
      if (linger) clearTimeout(linger);
      linger = reader.ending && !this.replay ? setTimeout(() => this.#abort.abort(), LINGER_MS) : undefined;
    };
    try {
      // An agent in the page need not heed the signal, so its end is not waited for.
      await new Promise((resolve, reject) => {
        if (signal.aborted) return resolve(undefined);
        signal.addEventListener('abort', resolve);
        stream(this.input, { signal, receive, posting: () => (this.#posted = true) }).then(resolve, reject);
      }).finally(() => backlog);
    } catch (error) {
      problem = toProblem(error, 'request-failed');
      this.#abort.abort();
    }
    clearTimeout(linger);
    reader.close();

    // Once a run has had its final event, a connection that breaks has lost nothing. A replay may have.
    if (problem && (this.replay || !reader.ending)) return { type: 'failed', problem };
    return this.open ? { type: 'failed', problem: INCOMPLETE } : reader.ending;
  }
}

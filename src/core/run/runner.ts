import type { Problem } from '../../protocol/problems.js';
import type { RunOptions } from '../props.js';
import type { Ending } from '../stream/run-reader.js';
import { cancelCalls, cancelOpen, failCalls } from '../thread/endings.js';
import type { Thread } from '../thread/thread.js';
import { Exchange } from './exchange.js';
import { type Host, INCOMPLETE } from './host.js';
import { bareInput, runInput } from './request.js';

const STOPPED = 'The user stopped the run.';

/** Whether a failure shows that the server looked at the request and would not have it. */
function wasRefused({ code, cause }: Problem, heard: boolean): boolean {
  const { status, code: reason } = Object(cause) as { status?: number; code?: string };
  return code === 'http'
    ? [400, 404, 409, 410, 422].includes(status!)
    : heard && reason !== 'THREAD_ALREADY_RUNNING';
}

/** Makes a thread's requests, one at a time, and writes into the thread how each one ended. */
export class Runner {
  #exchange?: Exchange;

  constructor(
    private readonly thread: Thread,
    private readonly host: Host,
  ) {}

  /** Whether a stream is being read. */
  get active(): boolean {
    return !!this.#exchange;
  }

  /** Whether a replay is in the middle of a run. If that lasts, the run is live. */
  get midRun(): boolean {
    return !!this.#exchange?.open;
  }

  /** Posts a run. It gives no ending if `signal` aborted. */
  async run(options: RunOptions, signal: AbortSignal): Promise<Ending | undefined> {
    const { thread, host } = this;
    thread.updatedAt = Date.now();
    thread.setProgress({ inFlight: true, followUpDue: false, failure: undefined });
    const added = await host.ready();
    const tools = await host.scope.tools();
    if (signal.aborted) return undefined;

    const answers = thread.interrupts;
    const input = runInput(host, thread, tools, answers, options);
    input.forwardedProps = { ...added, ...input.forwardedProps };
    if (signal.aborted) return undefined; // Reading the context runs the host's code.
    const exchange = new Exchange(host, thread, host.transport(), input);
    // An answer that has left counts as heard, unless the run's failure shows otherwise.
    for (const entry of answers) entry.assign({ delivery: 'sent' });
    const ending = await this.#follow(exchange, signal);

    if (ending?.type === 'failed') {
      const delivery = wasRefused(ending.problem, exchange.heard) ? 'refused' : 'unsent';
      for (const entry of answers) entry.assign({ delivery });
    } else if (ending) {
      thread.setProgress({ dropped: [] });
    } else if (!exchange.heard) {
      for (const entry of answers) entry.assign({ delivery: 'unsent' });
    }
    return this.#settle(ending);
  }

  /**
   * Finds out what became of the thread while this page was not looking. A runtime replays it, and `broken`
   * tells that the replay itself failed. Without one, a run that was going is lost.
   */
  async catchUp(signal: AbortSignal): Promise<{ ending?: Ending; broken?: boolean }> {
    const { thread, host } = this;
    const transport = host.transport();
    const last = thread.entries.at(-1);
    const agentsTurn = last?.kind === 'call' ? !!last.result : last?.envelope.role === 'user';
    let ending: Ending | undefined;
    let heard = false;
    if (transport.connect) {
      await host.ready();
      if (signal.aborted) return {};
      const exchange = new Exchange(host, thread, transport, bareInput(host, thread.id), true);
      ending = await this.#follow(exchange, signal);
      if (signal.aborted) return {};
      heard = exchange.heard;
    }
    this.#markRestored();

    const { inFlight } = thread.progress;
    if (ending?.type === 'failed') {
      const broken = ending.problem.code !== 'run-failed';
      // A runtime that cannot be reached says nothing about the stored questions, which stay open.
      if (heard || inFlight) this.#settle(ending);
      else thread.setProgress({ failure: ending.problem });
      return { ending, broken };
    }
    // The server may never have had the last request, in which case its replay adds nothing to it.
    if (ending && !(agentsTurn && last === thread.entries.at(-1))) thread.setProgress({ failure: undefined });
    else if (inFlight) ending = { type: 'failed', problem: INCOMPLETE };
    return { ending: this.#settle(ending) };
  }

  /** Ends the run, here and on the server, and cancels all that is open. */
  stop(): void {
    const exchange = this.#exchange;
    this.#exchange = undefined;
    if (exchange) this.host.holdUntil(exchange.stop());
    if (exchange?.replay) this.#markRestored();
    cancelOpen(this.thread, STOPPED);
    this.thread.setProgress({ inFlight: false });
  }

  /** Lets go of the run. One that a runtime carries on stays `inFlight`, to be caught up with later. */
  detach(): void {
    const { thread } = this;
    this.#exchange?.detach();
    this.#exchange = undefined;
    if (!thread.progress.inFlight || this.host.transport().connect) return;
    cancelCalls(thread, 'The conversation was closed.');
    thread.setProgress({ inFlight: false, failure: INCOMPLETE });
  }

  async #follow(exchange: Exchange, signal: AbortSignal): Promise<Ending | undefined> {
    this.#exchange = exchange;
    const ending = await exchange.ended;
    if (signal.aborted) return undefined;
    this.#exchange = undefined;
    return ending;
  }

  #markRestored(): void {
    for (const entry of this.thread.entries) {
      if (entry.kind === 'call') entry.restored ||= entry.phase !== 'queued';
      // Storage may hold entries as they were in the middle of a run that nobody is reading any more.
      else if (entry.kind === 'activity') entry.assign({ live: false });
      else if (entry.kind === 'text' && entry.streaming) entry.assign({ streaming: false, cutOff: true });
    }
  }

  #settle(ending: Ending | undefined): Ending | undefined {
    const { thread } = this;
    if (!ending) return undefined;
    if (ending.type === 'cancelled') cancelOpen(thread, 'The run was stopped.');
    if (ending.type === 'failed') {
      failCalls(thread, ending.problem.message);
      thread.setProgress({ failure: ending.problem });
    }
    thread.setProgress({ inFlight: false });
    return ending;
  }
}

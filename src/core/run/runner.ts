import { INCOMPLETE_RUN, type Problem } from '../../protocol/problems.js';
import type { RunAgentInput } from '../../protocol/types.js';
import { branchNoteProps } from '../dialects/branch-note.js';
import { isThreadBusy } from '../dialects/copilot-runtime.js';
import type { ReadOptions } from '../ingest/read-context.js';
import type { Ending } from '../ingest/run-reader.js';
import { reopenInterrupts } from '../interrupts/answers.js';
import type { RunOptions } from '../props.js';
import { findBranches, removeDeletedTurns, type Replay } from '../replay/find-branches.js';
import {
  cancelCalls,
  cancelQuestionsAndCalls,
  closeCallsForRequest,
  failCalls,
  setInterrupted,
} from '../threads/endings.js';
import type { Thread } from '../threads/thread.js';
import { mayFork, usesRuntime, wireThreadId } from '../threads/wire-id.js';
import { TOO_DEEP } from '../tool-calls/arguments.js';
import { STOPPED, STOPPED_BY_USER } from '../tool-calls/cancellations.js';
import type { Entry } from '../transcript/entries.js';
import type { Delivery } from '../transcript/interrupt-entry.js';
import { offerQuestion } from './browser-calls.js';
import { buildRequest, emptyRequest } from './request.js';
import type { RunContext } from './run-context.js';
import { RunStream } from './run-stream.js';

/** The statuses with which a server says that it read a request and will not have it. */
const REFUSALS = [400, 404, 409, 410, 422];

function wasRefused(problem: Problem, receivedEvent: boolean): boolean {
  if (problem.code === 'http') return REFUSALS.includes((problem.cause as Response).status);
  return receivedEvent && !isThreadBusy(problem);
}

/** Whether a server found fault with what a request said. Sending the same again would not help. */
function wasInvalid(ending: Ending | undefined): boolean {
  if (ending?.type !== 'failed' || ending.problem.code !== 'http') return false;
  return [400, 422].includes((ending.problem.cause as Response).status);
}

/** How far the answers that a request carried have got. With no ending, the request was stopped. */
function deliveryAfter(ending: Ending | undefined, receivedEvent: boolean): Delivery {
  if (ending?.type === 'failed') return wasRefused(ending.problem, receivedEvent) ? 'refused' : 'unsent';
  return ending || receivedEvent ? 'sent' : 'unsent';
}

/** Whether a transcript that ends in this entry is waiting for the agent. */
function awaitsAgent(last: Entry | undefined): boolean {
  return last?.kind === 'call' ? !!last.result : last?.envelope.role === 'user';
}

/** Makes a thread's requests, one at a time, and writes into the thread how each one ended. */
export class Runner {
  #stream?: RunStream;
  #replayFailed = false;
  /** Stays true after a replay that failed, so that Retry goes on with the search. */
  #mayHaveUnknownForks = false;

  constructor(
    private readonly thread: Thread,
    private readonly context: RunContext,
  ) {}

  /** The stream that is being read, if there is one. */
  get stream(): RunStream | undefined {
    return this.#stream;
  }

  /** True if the last request was a replay that could not be read to its end. */
  get replayFailed(): boolean {
    return this.#replayFailed;
  }

  /** Posts a run. Resolves to its ending, or to nothing if `signal` aborted. */
  async run(options: RunOptions, signal: AbortSignal): Promise<Ending | undefined> {
    const { thread } = this;
    this.#replayFailed = false;
    thread.setUpdatedAt(Date.now());
    setInterrupted(thread, false);
    thread.run.start();
    const input = await this.#prepareRequest(options, signal);
    if (!input || signal.aborted) return undefined;

    // An answer that has left counts as sent, unless the run's ending shows otherwise.
    const answers = thread.transcript.pendingInterrupts;
    thread.run.setUnfinishedRunId(input.runId);
    const stream = this.#openStream(input, { replay: false });
    for (const entry of answers) entry.setDelivery('sent');
    const ending = await this.#awaitEnding(stream, signal);
    for (const entry of answers) entry.setDelivery(deliveryAfter(ending, stream.receivedEvent));
    if (wasInvalid(ending)) reopenInterrupts(thread.transcript, answers);

    if (!ending) return undefined;
    if (ending.type !== 'failed') thread.run.clearPathChange();
    this.#recordEnding(ending);
    return ending;
  }

  /**
   * Finds out what became of the thread while this page was not looking. A transport that can, replays it.
   * With any other, a run that was going is lost. Resolves to the ending of the last run, if that is known.
   */
  async catchUp(signal: AbortSignal): Promise<Ending | undefined> {
    const { thread, context } = this;
    const lastBefore = thread.transcript.entries.at(-1);
    const wasAwaitingAgent = awaitsAgent(lastBefore) || !!thread.run.retryProps;
    const replay = context.transport().connect && (await this.#replayThread(signal));
    if (signal.aborted) return undefined;
    const stream = replay?.stream;
    let ending = replay?.ending;
    this.#markRestored();
    this.#replayFailed = ending?.type === 'failed' && ending.problem.code !== 'run-failed';

    const { inFlight } = thread.run;
    if (ending?.type === 'failed' && !stream?.receivedEvent && !inFlight) {
      // A server that cannot be reached says nothing about the stored questions, so they stay open.
      thread.run.fail(ending.problem);
      return ending;
    }
    if (ending?.type !== 'failed') {
      // The server may never have had the last request. Then its replay adds nothing, and ends with an older run.
      const stillUnanswered = wasAwaitingAgent && lastBefore === thread.transcript.entries.at(-1);
      if (ending && !stillUnanswered) thread.run.clearFailure();
      else if (inFlight) ending = { type: 'failed', problem: INCOMPLETE_RUN };
    }
    if (ending) this.#recordEnding(ending);
    return ending;
  }

  /** Ends the run, here and on the server, and cancels all that is open. */
  stop(): void {
    const { thread } = this;
    const stream = this.#stream;
    this.#stream = undefined;
    if (stream) this.context.gate.waitForStop(thread.id, stream.stop());
    if (stream?.isReplay) this.#markRestored();
    if (!stream?.isReplay || stream.midRun) setInterrupted(thread, true);
    cancelQuestionsAndCalls(thread, STOPPED_BY_USER);
    thread.run.end();
  }

  /** Stops reading. A run that can be replayed stays in flight, to be caught up with later. */
  detach(): void {
    const { thread } = this;
    this.#stream?.detach();
    this.#stream = undefined;
    if (!thread.run.inFlight || this.context.transport().connect) return;
    cancelCalls(thread, 'The conversation was closed.');
    setInterrupted(thread, true);
    thread.run.end();
  }

  /** Replays the selected branch. If this page knew nothing of the thread, it looks for the other branches too. */
  async #replayThread(signal: AbortSignal): Promise<Replay | undefined> {
    const { thread, context } = this;
    const { options } = context;
    await context.gate.pass(thread.id);
    if (signal.aborted) return undefined;
    const isUnknown = thread.transcript.isEmpty && usesRuntime(options) && mayFork(thread, options);
    this.#mayHaveUnknownForks = isUnknown || (this.#mayHaveUnknownForks && this.#replayFailed);
    const replay = (wireId: string, isNewFork?: boolean): Promise<Replay> =>
      this.#replay(wireId, signal, isNewFork);

    let selected = await replay(wireThreadId(thread));
    if (this.#mayHaveUnknownForks && !signal.aborted)
      selected = await findBranches(thread, selected, replay, signal);
    if (!signal.aborted) removeDeletedTurns(thread);
    return selected;
  }

  async #replay(wireId: string, signal: AbortSignal, isNewFork?: boolean): Promise<Replay> {
    const input = emptyRequest(wireId, { ...this.context.options.forwardedProps });
    const stream = this.#openStream(input, { replay: true, isNewFork });
    return { stream, ending: await this.#awaitEnding(stream, signal) };
  }

  async #prepareRequest(options: RunOptions, signal: AbortSignal): Promise<RunAgentInput | undefined> {
    const { thread, context } = this;
    const preparedProps = await context.gate.pass(thread.id, options);
    const tools = await context.scope.tools();
    if (signal.aborted) return undefined;
    closeCallsForRequest(thread);
    const forwardedProps = { ...preparedProps, ...context.options.forwardedProps, ...options.forwardedProps };
    if (usesRuntime(context.options)) Object.assign(forwardedProps, branchNoteProps(thread));
    return buildRequest(thread, { tools, context: context.scope.context(), forwardedProps });
  }

  #openStream(
    input: RunAgentInput,
    { replay, isNewFork }: Pick<ReadOptions, 'replay' | 'isNewFork'>,
  ): RunStream {
    const { context } = this;
    const { scope } = context;
    this.#stream = new RunStream(this.thread, context.transport(), input, {
      replay,
      isNewFork,
      warn: context.warn,
      isBrowserTool: (name) => !!scope.tool(name),
      onEvent: (event) => context.onAgentEvent(event),
      onArgumentsEnd(call) {
        if (call.tooDeep) context.report('json-too-deep', `${call.name}: ${TOO_DEEP}`);
        if (!replay) offerQuestion(call, scope);
      },
    });
    return this.#stream;
  }

  async #awaitEnding(stream: RunStream, signal: AbortSignal): Promise<Ending | undefined> {
    const ending = await stream.ended;
    if (signal.aborted) return undefined;
    this.#stream = undefined;
    return ending;
  }

  /** Everything in the transcript is history now. A store may hold it as it was in the middle of a run. */
  #markRestored(): void {
    for (const entry of this.thread.transcript.entries) {
      if (entry.kind === 'call' && entry.state !== 'queued') entry.setRestored(true);
      if (entry.kind === 'activity') entry.setLive(false);
      if (entry.kind === 'text' && entry.streaming) entry.endStreaming({ cutOff: true });
    }
  }

  #recordEnding(ending: Ending): void {
    const { thread } = this;
    setInterrupted(thread, ending.type !== 'finished');
    if (ending.type === 'cancelled') cancelQuestionsAndCalls(thread, STOPPED);
    if (ending.type === 'failed') {
      failCalls(thread, ending.problem.message);
      thread.run.fail(ending.problem);
    } else {
      thread.run.end();
    }
  }
}

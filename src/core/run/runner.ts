import { INCOMPLETE_RUN } from '../../protocol/problems.js';
import type { RunAgentInput } from '../../protocol/types.js';
import { nextTask } from '../../util/slices.js';
import { branchNoteProps } from '../dialects/branch-note.js';
import { RETRY_PROPS } from '../dialects/copilot-runtime.js';
import type { Ending } from '../ingest/run-reader.js';
import { StreamReader } from '../ingest/stream-reader.js';
import { withdrawWaitingApprovals } from '../interrupts/answers.js';
import type { RunOptions } from '../props.js';
import type { Replay } from '../replay/find-branches.js';
import { cutOffText, endStreaming, removeAll } from '../threads/cut-off.js';
import {
  cancelCalls,
  cancelQuestionsAndCalls,
  closeCallsForRequest,
  failCalls,
  setInterrupted,
} from '../threads/endings.js';
import type { Thread } from '../threads/thread.js';
import { usesRuntime } from '../threads/wire-id.js';
import { TOO_DEEP } from '../tool-calls/arguments.js';
import { CLOSED, STOPPED, STOPPED_BY_USER } from '../tool-calls/cancellations.js';
import type { Entry } from '../transcript/entries.js';
import { offerQuestion } from './browser-calls.js';
import type { Connection } from './connection.js';
import { recordDelivery } from './delivery.js';
import { HeardEvents } from './heard-events.js';
import { Recovery } from './recovery.js';
import { type EndedStream, isFinal, neverStarted } from './rejoin.js';
import { buildRequest } from './request.js';
import type { RunContext } from './run-context.js';
import { type ReaderClass, RunStream, type StreamPurpose } from './run-stream.js';

/** With more entries than this, a request is built in a task of its own, so that the user's message shows first. */
const LONG_HISTORY = 5000;

/** Whether a transcript that ends in this entry is waiting for the agent. */
function awaitsAgent(last: Entry | undefined): boolean {
  return last?.kind === 'call' ? !!last.result : last?.envelope.role === 'user';
}

/** Makes a thread's requests, one at a time, and writes into the thread how each one ended. */
export class Runner {
  readonly #recovery: Recovery;
  readonly #heard = new HeardEvents();
  #stream?: RunStream;
  /** The cut-off text that the current request is to replace. */
  #replaced: Entry[] = [];
  #replayFailed = false;

  constructor(
    private readonly thread: Thread,
    private readonly context: RunContext,
    private readonly connection: Connection,
  ) {
    this.#recovery = new Recovery(thread, context, connection, (input, purpose, Reader) =>
      this.#read(input, purpose, Reader),
    );
  }

  /** The stream that is being read, or whose run is about to be rejoined, if there is one. */
  get stream(): RunStream | undefined {
    return this.#stream;
  }

  /** True if the last request was a replay that could not be read to its end. */
  get replayFailed(): boolean {
    return this.#replayFailed;
  }

  /** Starts to fetch the code that this thread's transport will need if a connection drops. */
  preload(): void {
    this.#recovery.preload();
  }

  /** Posts a run. A retry passes the text that it replaces. Resolves to its ending, or to nothing if `signal` aborted. */
  async run(options: RunOptions, signal: AbortSignal, replaced?: Entry[]): Promise<Ending | undefined> {
    const { thread } = this;
    const { transcript } = thread;
    this.preload();
    this.#start();
    thread.run.setUnfinishedRun(undefined);
    // The replaced text stays on screen until the new reply begins, so a request that fails loses nothing.
    this.#replaced = replaced ?? [];
    for (const entry of this.#replaced) entry.setDisplayOnly(true);
    const input = await this.#prepareRequest(options, signal, !!replaced);
    if (!input || signal.aborted) return undefined;

    // An answer that has left counts as sent, unless the run's ending shows otherwise.
    const answers = transcript.pendingInterrupts;
    const runStart = { messageCount: input.messages.length, state: thread.state };
    thread.run.setUnfinishedRun(input.runId, this.context.transport().rejoin && runStart);
    const reading = this.#read(input, { type: 'run', onFound: () => this.#removeReplaced() });
    for (const entry of answers) entry.setDelivery('sent');
    const first = await reading;
    if (neverStarted(first) && !signal.aborted) thread.run.setUnfinishedRun(undefined);
    const ending = await this.#recovery.followToEnd(first, signal);
    recordDelivery(transcript, answers, signal.aborted ? undefined : ending, first.stream.receivedEvent);
    return this.#finish(ending, signal);
  }

  /** Rejoins the run that failed, if the server has it. Otherwise it posts the history without the cut-off text. */
  async retry(options: RunOptions, signal: AbortSignal): Promise<Ending | undefined> {
    const { transcript, run } = this.thread;
    const { failure, followUpDue } = run;
    const mayBeGoing = failure && failure.code !== 'run-failed' && !followUpDue;
    if (mayBeGoing && this.#recovery.canResume) {
      const answers = transcript.pendingInterrupts;
      this.#start();
      const ending = await this.#recovery.resume(signal, failure.message);
      if (signal.aborted) return undefined;
      if (ending && !isFinal(ending)) return this.#finish({ type: 'failed', problem: failure }, signal);
      if (ending) {
        recordDelivery(transcript, answers, ending, true);
        return this.#finish(ending, signal);
      }
      this.#stream = undefined;
      failCalls(this.thread, failure.message);
      this.connection.transition('open');
      this.context.onLoopChange();
      if (signal.aborted) return undefined;
    }
    return this.run(options, signal, cutOffText(transcript));
  }

  /**
   * Finds out what became of the thread while this page was not looking. A transport that can, replays it.
   * With any other, a run that was going is rejoined or lost. Resolves to the ending of the last run, if that is known.
   */
  async catchUp(signal: AbortSignal): Promise<Ending | undefined> {
    const { thread, context } = this;
    const lastBefore = thread.transcript.entries.at(-1);
    const wasAwaitingAgent = awaitsAgent(lastBefore) || !!thread.run.retryProps;
    this.connection.transition('open');
    const replay = await (context.transport().connect
      ? this.#recovery.replayThread(signal, this.#replayFailed)
      : this.#resumeRun(signal));
    if (signal.aborted) return undefined;
    this.#clearRequest();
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
      if (ending?.type === 'finished' && !stillUnanswered) thread.run.setStopped(false);
      if (ending && !stillUnanswered) thread.run.clearFailure();
      else if (inFlight) ending = { type: 'failed', problem: INCOMPLETE_RUN };
    }
    if (ending) this.#recordEnding(ending);
    return ending;
  }

  /** Ends the run, here and on the server, and cancels all that is open. */
  stop({ isRestoring }: { isRestoring: boolean }): void {
    const { thread } = this;
    const stream = this.#stream;
    this.#clearRequest();
    this.context.transport().forgetPending?.();
    if (stream) this.context.gate.waitForStop(thread.id, stream.stop());
    if (stream?.isReplay) this.#markRestored();
    else endStreaming(thread.transcript);
    if (stream?.isReplay ? stream.midRun : !isRestoring || thread.run.inFlight) setInterrupted(thread, true);
    withdrawWaitingApprovals(thread.transcript, STOPPED_BY_USER);
    cancelQuestionsAndCalls(thread, STOPPED_BY_USER);
    thread.run.end();
  }

  /** Stops reading. A run that can be replayed or rejoined stays in flight, to be caught up with later. */
  detach(): void {
    const { thread } = this;
    this.#stream?.detach();
    if (this.#stream) endStreaming(thread.transcript);
    this.#clearRequest();
    const { connect, rejoin, forgetPending } = this.context.transport();
    forgetPending?.();
    if (!thread.run.inFlight || connect || rejoin) return;
    cancelCalls(thread, CLOSED);
    setInterrupted(thread, true);
    thread.run.end();
  }

  /** For an agent that cannot replay a thread, but may be able to rejoin the run that was going. */
  async #resumeRun(signal: AbortSignal): Promise<Partial<Replay> | undefined> {
    if (!this.#recovery.canResume) return undefined;
    const ending = await this.#recovery.resume(signal);
    return ending && { stream: this.#stream, ending };
  }

  async #prepareRequest(
    options: RunOptions,
    signal: AbortSignal,
    isRetry: boolean,
  ): Promise<RunAgentInput | undefined> {
    const { thread, context } = this;
    const preparedProps = await context.gate.pass(thread.id, options);
    const tools = await context.scope.tools();
    if (thread.transcript.entries.length > LONG_HISTORY) await nextTask();
    if (signal.aborted) return undefined;
    closeCallsForRequest(thread);
    const forwardedProps = { ...preparedProps, ...context.options.forwardedProps, ...options.forwardedProps };
    if (usesRuntime(context.options)) {
      // The runtime may have cut-off text that never reached this page.
      Object.assign(forwardedProps, branchNoteProps(thread), isRetry && RETRY_PROPS);
    }
    return buildRequest(thread, { tools, context: context.scope.context(), forwardedProps });
  }

  /** Opens a stream, and resolves when it is over. It stays the current one while its run may be rejoined. */
  async #read(
    input: RunAgentInput,
    purpose: StreamPurpose,
    Reader: ReaderClass = StreamReader,
  ): Promise<EndedStream> {
    const { context } = this;
    const { scope } = context;
    const isRejoin = purpose.type === 'rejoin';
    if (!isRejoin) this.#heard.startRun(input.runId);
    const stream = new RunStream(this.thread, context.transport(), input, purpose, Reader, {
      warn: context.warn,
      isBrowserTool: (name) => !!scope.tool(name),
      onEvent: (event) => {
        if (isRejoin) this.#removeReplaced();
        this.connection.hear();
        const news = this.#heard.takeNew(event, isRejoin);
        if (news) context.onAgentEvent(news);
      },
      onArgumentsEnd(call) {
        if (call.tooDeep) context.report('json-too-deep', `${call.name}: ${TOO_DEEP}`);
        if (purpose.type === 'run') offerQuestion(call, scope);
      },
    });
    this.#stream = stream;
    return { stream, ending: await stream.ended };
  }

  #start(): void {
    const { thread } = this;
    this.#replayFailed = false;
    thread.setUpdatedAt(Date.now());
    setInterrupted(thread, false);
    thread.run.start();
  }

  #finish(ending: Ending | undefined, signal: AbortSignal): Ending | undefined {
    if (!ending || signal.aborted) return undefined;
    this.#clearRequest();
    if (ending.type !== 'failed') this.thread.run.clearPathChange();
    this.#recordEnding(ending);
    return ending;
  }

  #removeReplaced(): void {
    removeAll(this.thread.transcript, this.#replaced.splice(0));
  }

  /** The current request is over. Text that it was to replace, and did not, is part of the history again. */
  #clearRequest(): void {
    this.#stream = undefined;
    for (const entry of this.#replaced.splice(0)) entry.setDisplayOnly(false);
  }

  /** Everything in the transcript is history now. A store may hold it as it was in the middle of a run. */
  #markRestored(): void {
    const { transcript } = this.thread;
    for (const entry of transcript.entries) {
      if (entry.kind === 'call' && entry.state !== 'queued') entry.setRestored(true);
    }
    endStreaming(transcript);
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

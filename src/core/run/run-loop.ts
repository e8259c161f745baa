import { toProblem } from '../../protocol/problems.js';
import type { Ending } from '../ingest/run-reader.js';
import { DEFAULT_MAX_FOLLOW_UPS } from '../options.js';
import type { ChatStatus, ConnectionStatus } from '../props.js';
import { cancelQuestionsAndCalls } from '../threads/endings.js';
import type { Thread } from '../threads/thread.js';
import type { ApprovalDecision } from '../tool-calls/approval.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { InterruptAnswer, InterruptEntry } from '../transcript/interrupt-entry.js';
import { assignCalls, commitAnswers, offerQuestion } from './browser-calls.js';
import { Connection } from './connection.js';
import { HandlerRunner } from './handlers.js';
import { Leadership } from './leadership.js';
import { watchForLiveRun } from './live-run.js';
import { busyStatus, type LoopEvent, type LoopState, nextLoopState } from './loop-machine.js';
import { RequestQueue, type Submission } from './request-queue.js';
import type { RunContext } from './run-context.js';
import { Runner } from './runner.js';
import { screenArguments } from './screen-arguments.js';

/**
 * The run loop of one open thread. Each public method notes what is wanted and wakes the loop. The loop then takes
 * the lead, works until nothing is left to do, and comes to rest. Its states are in `loop-machine.ts`.
 * To read it, start at `#work`. `RequestQueue` says which request is next, `Runner` makes it, and `HandlerRunner` runs
 * the browser's tools.
 */
export class RunLoop {
  readonly leadership = new Leadership();
  readonly #connection = new Connection(() => this.context.onLoopChange());
  readonly #queue: RequestQueue;
  readonly #runner: Runner;
  readonly #handlers: HandlerRunner;
  #state: LoopState = 'idle';
  /** Stop was pressed before the thread had been restored. Retry then restores it, and posts nothing. */
  #restoreWasStopped = false;
  /** Aborts what the loop is doing. Each time the loop leaves `idle` it gets a new one. */
  #abort = new AbortController();

  constructor(
    readonly thread: Thread,
    private readonly context: RunContext,
  ) {
    this.#queue = new RequestQueue(thread);
    this.#runner = new Runner(thread, context, this.#connection);
    this.#handlers = new HandlerRunner(thread, context, this.leadership);
  }

  get status(): ChatStatus {
    return busyStatus(this.#state) ?? (this.thread.transcript.hasOpenQuestion ? 'waiting' : 'idle');
  }

  get connection(): ConnectionStatus {
    return this.#connection.status;
  }

  /** Whether the last thing that happened was a Stop, after which `retry` asks again. */
  get stopped(): boolean {
    return (this.#restoreWasStopped || this.thread.run.stopped) && this.status === 'idle';
  }

  /** Whether the agent or a handler is working on the last turn, here or in another tab. */
  get isReplying(): boolean {
    return this.status === 'running' && (this.#state !== 'starting' || this.thread.run.inFlight);
  }

  /** Whether the thread is being loaded or replayed, up to the first thing that the loop does of its own. */
  get isRestoring(): boolean {
    return this.#state === 'restoring' || this.#state === 'following';
  }

  /** Waits for a stored thread to load. `shouldReplay` is asked after that, as loading may change the thread's id. */
  restore({ isStored, shouldReplay }: { isStored: boolean; shouldReplay: () => boolean }): void {
    this.#runner.preload();
    if (this.#state === 'idle') this.#wake(isStored || shouldReplay() ? 'restore' : 'check', shouldReplay);
  }

  /** While a person is being asked, a submission cancels the questions. If one cannot be cancelled, it waits. */
  submit(submission: Submission): void {
    const { pendingInterrupts, openCalls } = this.thread.transcript;
    const mustWait = pendingInterrupts.some((entry) => entry.status === 'open' && !entry.cancellable);
    // An approved call that waits for the store gives way, as a question does.
    const isHeldUp = this.status === 'idle' && openCalls.some(({ state }) => state === 'approved');
    this.#queue.add(submission, { cancelQuestions: (this.status === 'waiting' || isHeldUp) && !mustWait });
    this.#wake(mustWait ? 'check' : 'work');
  }

  answerCall(call: ToolCall, answer: string): void {
    if (!this.thread.transcript.isOnPath(call)) return;
    // A replay opens no question before its end, but the question's card may already be on screen.
    offerQuestion(call, this.context.scope);
    if (call.holdAnswer(answer)) this.#answerGiven();
  }

  decideApproval(call: ToolCall, decision: ApprovalDecision): void {
    if (!this.thread.transcript.isOnPath(call)) return;
    call.permission.holdDecision(decision);
    this.#answerGiven();
  }

  answerInterrupt(entry: InterruptEntry, answer: InterruptAnswer): void {
    if (entry.status !== 'open' || !this.thread.transcript.isOnPath(entry)) return;
    entry.holdAnswer(answer);
    this.#answerGiven();
  }

  retry(): void {
    const { run } = this.thread;
    if (busyStatus(this.#state) || !(run.failure || run.followUpDue || this.stopped)) return;
    // A replay that ends in the middle of this page's own run would end there again.
    const isOwnRunCutOff = run.failure?.code === 'incomplete-run' && !!run.unfinishedRunId;
    if (this.#restoreWasStopped || (this.#runner.replayFailed && !isOwnRunCutOff)) {
      run.clearFailure();
      this.restore({ isStored: false, shouldReplay: () => true });
      return;
    }
    this.#queue.requestRetry();
    this.#wake('work');
  }

  /** With `offersRetry`, the stop is all that was asked for, and not the first step of an edit or the like. */
  stop({ offersRetry = false } = {}): void {
    if (this.status === 'idle') return;
    // Another tab may be running a handler. If it is in a run, that run's end is for it to record.
    const hasAskedLeader = this.leadership.askLeaderToStop();
    if (hasAskedLeader && this.thread.run.inFlight) {
      this.thread.draft.restore(this.#queue.drop());
      this.context.onLoopChange();
      return;
    }
    const isRestoring = this.#state === 'restoring';
    const wasRunning = this.status === 'running';
    this.#runner.stop({ isRestoring });
    this.#restoreWasStopped = offersRetry && isRestoring;
    this.thread.run.setStopped(offersRetry && wasRunning);
    this.#abandon();
  }

  /**
   * Aborts handlers and stops reading, but leaves open questions and a server's run as they are.
   * Resolves when the thread's last save has been tried.
   */
  detach(): Promise<void> {
    if (this.leadership.leading) this.#runner.detach();
    this.#handlers.cancelAll();
    const closed = this.leadership.close();
    this.#abandon();
    return closed;
  }

  /** Another tab has changed the thread. */
  onRemoteChange(): void {
    const otherTabIsRunning = !this.leadership.leading && this.thread.isAtWork;
    this.#wake(otherTabIsRunning ? 'work' : 'check');
  }

  /** Stop was pressed in another tab. */
  onRemoteStop(): void {
    if (this.leadership.leading) this.stop({ offersRetry: true });
  }

  /** Another branch is selected. It may have open questions, or have none where the last one did. */
  onPathChange(): void {
    this.#wake('check');
  }

  /** Tools have come or gone, or the history was replaced, so open calls may now be someone else's to answer. */
  reassignCalls(): void {
    const { thread, context } = this;
    const { openCalls } = thread.transcript;
    if (this.#runner.stream) {
      if (this.status !== 'running') return;
      for (const call of openCalls) if (!call.restored) offerQuestion(call, context.scope);
    } else if (openCalls.length && !thread.run.inFlight) {
      if (this.#state !== 'restoring') assignCalls(thread, context.scope);
      this.#wake('check');
    }
  }

  /** The one place where the state changes. */
  #transition(event: LoopEvent): void {
    this.#state = nextLoopState(this.#state, event);
    if (event === 'request') this.#connection.transition('open');
    if (event === 'execute' || event === 'rest') this.#connection.transition('close');
    if (event === 'request' || event === 'restore') this.#restoreWasStopped = false;
  }

  /** Starts `#work`, unless it is going already. In that case its next step finds what was noted. */
  #wake(event: LoopEvent, shouldReplay?: () => boolean): void {
    const wasIdle = this.#state === 'idle';
    this.#transition(event);
    if (wasIdle) {
      this.#abort = new AbortController();
      const { signal } = this.#abort;
      this.#work(signal, shouldReplay).catch((error: unknown) => {
        if (signal.aborted) return;
        const problem = toProblem(error, 'request-failed');
        this.thread.run.fail(problem);
        this.#rest({ type: 'failed', problem });
      });
    }
    this.context.onLoopChange();
  }

  /** All that the loop does between two rests. Any listener may stop the run, so `signal` is checked often. */
  async #work(signal: AbortSignal, shouldReplay?: () => boolean): Promise<void> {
    const { thread, context } = this;
    const stopWatching = this.#state === 'restoring' ? this.#watchForLiveRun(signal) : undefined;
    try {
      const waitingForLead = this.leadership.acquire(signal);
      if (waitingForLead) await waitingForLead;
      if (signal.aborted) return;

      // This tab leads now, so a run that is still marked as in flight is one whose page went away.
      if (shouldReplay?.() || thread.run.inFlight) {
        const ending = await this.#runner.catchUp(signal);
        if (signal.aborted) return;
        assignCalls(thread, context.scope);
        if (this.#runner.replayFailed) return this.#rest(ending);
      }
    } finally {
      stopWatching?.();
    }
    await this.#takeSteps(signal);
  }

  /** Runs handlers and posts requests, one at a time, until there is none left. */
  async #takeSteps(signal: AbortSignal): Promise<void> {
    const { thread, context } = this;
    while (!signal.aborted) {
      if (this.leadership.overtaken) return this.#yieldToOtherDevice();
      assignCalls(thread, context.scope);
      commitAnswers(thread, context.scope);
      const cancellation = this.#queue.takeCancellation();
      if (cancellation) cancelQuestionsAndCalls(thread, cancellation);

      // Answers are saved before the agent hears them. That may show that another device has answered first.
      const saving = this.#queue.followUpIsNext && this.leadership.trySave();
      if (saving) {
        await saving;
        continue;
      }

      screenArguments(thread, context);
      const task = this.#handlers.findTask();
      if (signal.aborted) return;
      if (task) {
        if (this.#beginStep('execute', signal)) await task(signal);
        continue;
      }

      const request = this.#queue.next(context.options.maxFollowUps ?? DEFAULT_MAX_FOLLOW_UPS);
      if (!request) return this.#rest();
      if (!this.#beginStep('request', signal)) return;
      const run = request.isRetry ? this.#runner.retry(request, signal) : this.#runner.run(request, signal);
      const ending = await run;
      if (ending && ending.type !== 'finished' && !signal.aborted) return this.#rest(ending);
    }
  }

  /** A save has found another device at work on the thread. The loop gives up the lead, and waits for it again. */
  #yieldToOtherDevice(): void {
    this.leadership.release();
    this.#transition('rest');
    // The device that was first is the one to tell the agent.
    this.#queue.rest();
    this.onRemoteChange();
  }

  /** Returns `false` if a listener has stopped the run meanwhile. */
  #beginStep(event: 'execute' | 'request', signal: AbortSignal): boolean {
    if (signal.aborted) return false;
    this.#transition(event);
    this.#notifyChange();
    return !signal.aborted;
  }

  #answerGiven(): void {
    this.#queue.allowFollowUps();
    // The loop may be busy with a slow handler, and the card should not have to wait for that.
    if (this.leadership.leading && !this.#runner.stream) commitAnswers(this.thread, this.context.scope);
    this.#wake(this.thread.transcript.hasOpenQuestion ? 'check' : 'work');
  }

  #watchForLiveRun(signal: AbortSignal): () => void {
    const stream = () => this.#runner.stream;
    const isMidRun = () => (this.leadership.leading ? !!stream()?.midRun : this.thread.run.inFlight);
    const onLiveRun = (): void => {
      if (this.#state !== 'restoring') return;
      this.#transition('liveRunFound');
      this.context.onLoopChange();
    };
    return watchForLiveRun({ stream, isMidRun, onLiveRun }, signal);
  }

  /** Aborts what the loop is doing, and discards the answers that were held for the end of the run. */
  #abandon(): void {
    for (const entry of this.thread.transcript.pendingInterrupts) entry.takeHeldAnswer();
    for (const call of this.thread.transcript.openCalls) call.permission.takeHeldDecision();
    this.#rest({ type: 'cancelled' }, this.#abort);
  }

  /** Gives up the lead and goes to `idle`. `ending` is a stop or a failure, which returns queued messages to the draft. */
  #rest(ending?: Ending, toAbort?: AbortController): void {
    const wasAwake = this.#state !== 'idle';
    this.leadership.release();
    this.#transition('rest');
    this.#queue.rest();
    if (ending) this.thread.draft.restore(this.#queue.drop());
    // A handler hears the abort only now, when the thread is in order.
    if (wasAwake) toAbort?.abort();
    this.#notifyChange();
    if (ending?.type !== 'failed') return;
    this.context.reportFailure(ending.problem);
  }

  #notifyChange(): void {
    // The card of an interrupted call also shows whether the loop is at work.
    const { transcript } = this.thread;
    for (const call of transcript.openCalls) if (call.state === 'interrupted') call.refresh();
    this.context.onLoopChange();
  }
}

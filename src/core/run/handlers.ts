// Validates the browser's calls, and runs their handlers.
import { ChatError, type ErrorCode, messageOf } from '../../protocol/problems.js';
import { nextTask } from '../../util/slices.js';
import type { RunHandler } from '../interceptor.js';
import type { BrowserTool } from '../registry/registry.js';
import type { Thread } from '../threads/thread.js';
import { CLOSED, UNKNOWN_OUTCOME } from '../tool-calls/cancellations.js';
import { NOT_RUN, toResultContent } from '../tool-calls/results.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import { ApprovalGate } from './approvals.js';
import type { Leadership } from './leadership.js';
import type { RunContext } from './run-context.js';
import { VALIDATED_STATES } from './screen-arguments.js';
import { threadHandle } from './thread-handle.js';

/** Something that the run loop has to wait for. */
export type Task = (signal: AbortSignal) => Promise<unknown>;

/** Handlers that answer at once never let the page paint, so it gets a turn after this many calls. */
const CALLS_PER_TASK = 100;

export class HandlerRunner {
  readonly #gate: ApprovalGate;
  /** The calls behind an open approval that need none themselves. Each is reviewed again when its turn comes. */
  readonly #cleared = new WeakSet<ToolCall>();

  constructor(
    private readonly thread: Thread,
    private readonly context: RunContext,
    private readonly leadership: Leadership,
  ) {
    this.#gate = new ApprovalGate(thread, context);
  }

  /**
   * The next thing to do about the open calls: wait for a validation, ask whether a call needs approval, or run a
   * handler. Calls that cannot be run or asked are failed on the way. A handler never goes ahead of an earlier
   * question or approval, but several approvals can be open.
   */
  findTask(): Task | undefined {
    let task: Task | undefined;
    let behindQuestion = false;
    let behindApproval = false;
    for (const call of this.thread.transcript.openCalls) {
      const tool = this.context.scope.tool(call.name);
      // This tab leads, so the page that started the handler is gone.
      if (call.state === 'runningElsewhere') call.cancel(UNKNOWN_OUTCOME);
      if (!behindQuestion && !behindApproval) this.#gate.reopenIfLapsed(call, tool);
      const { state } = call;
      behindApproval ||= state === 'awaitingApproval' || (state === 'interrupted' && !!tool);
      if (!VALIDATED_STATES.includes(state)) continue;
      if (state === 'approved' && (behindQuestion || behindApproval)) continue;

      const checked = call.check(tool?.parameters);
      if ((state === 'queued' || state === 'approved') && !this.#canRun(tool)) {
        this.#fail(call, 'invalid-tool', `The tool "${call.name}" is not available.`);
      } else if (checked instanceof Promise) {
        return () => checked;
      } else if (checked.error !== undefined) {
        const message = call.parsed.error ?? `The arguments are invalid: ${checked.error}`;
        this.#fail(call, 'invalid-arguments', message);
      } else if (state === 'asking') {
        behindQuestion = true;
      } else if (state === 'outdated' || !behindQuestion) {
        task ??= this.#taskFor(call, tool, checked.value, behindApproval);
      }
    }
    const first = task;
    return first && ((signal) => this.#runWithFollowers(first, signal));
  }

  /** Cancels the calls whose handlers are running or waiting, because the thread is being left. */
  cancelAll(): void {
    for (const call of this.thread.transcript.openCalls) {
      if (call.state === 'running') call.cancel(CLOSED);
      if (call.state === 'queued' || call.state === 'starting') call.cancel(NOT_RUN);
      if (call.state === 'approved') call.setRestored(true);
    }
  }

  /**
   * Does a task, and then runs the calls that are next in line, up to the first that needs anything else. Going back
   * to the run loop for each would look through all the open calls again, which is quadratic.
   */
  async #runWithFollowers(task: Task, signal: AbortSignal): Promise<void> {
    await task(signal);
    for (const [index, call] of this.thread.transcript.openCalls.entries()) {
      if ((index + 1) % CALLS_PER_TASK === 0) await nextTask();
      if (signal.aborted || this.leadership.overtaken) return;
      const isTheServers = call.state === 'unanswered' && !call.restored;
      if (call.result || isTheServers) continue;

      const tool = this.context.scope.tool(call.name);
      if (call.state !== 'queued' || !this.#canRun(tool)) return;
      const checked = call.check(tool?.parameters);
      if (checked instanceof Promise || checked.error !== undefined) return;
      await this.#taskFor(call, tool, checked.value, false)?.(signal);
      if (!call.result) return;
    }
  }

  /** With `mustWait`, an earlier approval is open. The call may open its own, but its handler may not start. */
  #taskFor(
    call: ToolCall,
    tool: BrowserTool | undefined,
    args: unknown,
    mustWait: boolean,
  ): Task | undefined {
    const run: Task = async (signal) => tool && this.#run(call, tool, args, signal);
    const needsReview =
      call.state === 'outdated' || (call.state === 'queued' && !!tool?.config.needsApproval);
    if (!needsReview) return mustWait ? undefined : run;
    if (mustWait && call.state === 'queued' && this.#cleared.has(call)) return undefined;
    return async (signal) => {
      const needsNone = await this.#gate.review(call, tool, args);
      if (!needsNone || signal.aborted) return;
      if (mustWait) this.#cleared.add(call);
      else await run(signal);
    };
  }

  #canRun(tool: BrowserTool | undefined): boolean {
    return !!tool && tool.kind !== 'question' && this.context.scope.isAvailable(tool);
  }

  /**
   * Saves that this page is starting the handler, so that neither a reload nor another device starts it again.
   * The save may show that another device was first. If it fails, a call that needed approval has to wait.
   */
  #saveStart(call: ToolCall): Promise<unknown> | undefined {
    if (!call.approval) return this.leadership.trySave();
    return this.leadership.save()?.then((saved) => {
      if (saved || !call.decide('postpone')) return;
      throw new ChatError(
        'storage-failed',
        `"${call.name}" has not run, because its approval could not be saved.`,
      );
    });
  }

  async #run(call: ToolCall, tool: BrowserTool, args: unknown, signal: AbortSignal): Promise<void> {
    if (!call.decide('start')) return;
    const saving = this.#saveStart(call);
    if (saving) await saving;
    if (!call.decide('run')) return;
    // This may be the call that had to wait for the store.
    this.thread.run.clearFailure();
    try {
      const progress = (value: unknown): void => call.setProgress(value);
      const handlerContext = {
        toolCall: call.wire,
        agent: threadHandle(this.thread, this.context),
        signal,
        progress,
      };
      const handler: RunHandler = (context) => tool.config.handler?.(args as never, context);
      const result = await this.context.interceptors.runHandler(handlerContext, handler);
      if (call.state !== 'running') return;
      call.complete(toResultContent(result));
      if (tool.config.followUp !== false) this.thread.run.requireFollowUp();
    } catch (error) {
      if (call.state === 'running') this.#fail(call, 'handler-failed', messageOf(error), error);
    }
  }

  /** Fails a call in a way that tells the model what was wrong, so that it can try again. */
  #fail(call: ToolCall, code: ErrorCode, message: string, cause?: unknown): void {
    call.fail(message);
    this.thread.run.requireFollowUp();
    // Arguments that are too deep were reported as they arrived.
    if (!call.tooDeep) this.context.report(code, `${call.name}: ${message}`, cause);
  }
}

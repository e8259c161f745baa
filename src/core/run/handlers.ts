// Validates the browser's calls, and runs their handlers.
import { type ErrorCode, messageOf } from '../../protocol/problems.js';
import type { BrowserTool } from '../registry/registry.js';
import type { Thread } from '../threads/thread.js';
import { NOT_RUN, toResultContent } from '../tool-calls/results.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { RunContext } from './run-context.js';
import { threadHandle } from './thread-handle.js';

/** Something that the run loop has to wait for. */
export type Task = (signal: AbortSignal) => Promise<unknown>;

export class HandlerRunner {
  constructor(
    private readonly thread: Thread,
    private readonly context: RunContext,
  ) {}

  /**
   * The next thing to do about the open calls: wait for a validation, or run a handler. Calls that cannot be
   * run or asked are failed on the way. A handler never goes ahead of an earlier question.
   */
  nextTask(): Task | undefined {
    const { scope } = this.context;
    let task: Task | undefined;
    let behindQuestion = false;
    for (const call of this.thread.transcript.openCalls) {
      if (call.state !== 'asking' && call.state !== 'queued') continue;
      const tool = scope.tool(call.name);
      const checked = call.check(tool?.parameters);
      if (call.state === 'queued' && !this.#canRun(tool)) {
        this.#fail(call, 'invalid-tool', `The tool "${call.name}" is not available.`);
      } else if (checked instanceof Promise) {
        return () => checked;
      } else if (checked.error !== undefined) {
        this.#fail(
          call,
          'invalid-arguments',
          call.parsed.error ?? `The arguments are invalid: ${checked.error}`,
        );
      } else if (call.state === 'asking') {
        behindQuestion = true;
      } else if (tool && !behindQuestion) {
        task ??= (signal) => this.#run(call, tool, checked.value, signal);
      }
    }
    return task;
  }

  /** Cancels the calls whose handlers are running or waiting, because the thread is being left. */
  cancelAll(): void {
    for (const call of this.thread.transcript.openCalls) {
      if (call.state === 'running') call.cancel('The conversation was closed.');
      if (call.state === 'queued') call.cancel(NOT_RUN);
    }
  }

  #canRun(tool: BrowserTool | undefined): boolean {
    return !!tool && tool.kind !== 'question' && this.context.scope.isAvailable(tool);
  }

  async #run(call: ToolCall, tool: BrowserTool, args: unknown, signal: AbortSignal): Promise<void> {
    call.decide('run');
    try {
      const progress = (value: unknown): void => call.setProgress(value);
      const handlerContext = {
        toolCall: call.wire,
        agent: threadHandle(this.thread, this.context),
        signal,
        progress,
      };
      const handler = (): unknown => tool.config.handler?.(args as never, handlerContext);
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

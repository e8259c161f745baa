import { toText } from '../../util/json.js';
import { type ErrorCode, messageOf } from '../../protocol/problems.js';
import type { BrowserTool } from '../registry/registry.js';
import type { Scope } from '../registry/scope.js';
import { isUserMessage } from '../thread/entries.js';
import type { Thread } from '../thread/thread.js';
import type { Phase, ToolCall } from '../thread/tool-call.js';
import type { Host } from './host.js';

/** Opens a question as soon as its arguments are complete, so that it can be answered while the run goes on. */
export function offerQuestion(call: ToolCall, scope: Scope): void {
  const tool = call.phase === 'pending' && !call.omitted ? scope.tool(call.name) : undefined;
  if (tool?.kind === 'question' && scope.isAvailable(tool)) call.enter('asking');
}

/** Who is to answer a call that has no result. `past` is one that the conversation has moved on from. */
function phaseFor(call: ToolCall, scope: Scope, past: boolean): Phase {
  const { phase, restored, asked } = call;
  const tool = scope.tool(call.name);
  const notRun = asked || (tool && tool.kind !== 'component') ? 'abandoned' : 'unanswered';
  if ((phase === 'unanswered' || phase === 'abandoned') && !restored) return phase;
  if (past || phase === 'interrupted') return notRun;
  if (asked) return phase;
  if (tool?.kind === 'question' && scope.isAvailable(tool)) return 'asking';
  return tool && !restored ? 'queued' : notRun;
}

/** Decides who answers each open call. It runs when no run is going, and may run any number of times. */
export function assignCalls(thread: Thread, scope: Scope): void {
  const interrupted = new Set(thread.interrupts.map(({ interrupt }) => interrupt.toolCallId));
  const turnStart = thread.entries.findLastIndex(isUserMessage);
  thread.entries.forEach((call, i) => {
    if (call.kind !== 'call' || call.result) return;
    if (call.phase === 'streaming') call.enter('pending');
    // A call that the server asked about never becomes a question of the browser's.
    if (call.phase === 'interrupted') call.restored = false;
    call.enter(
      interrupted.has(call.id) ? 'interrupted' : phaseFor(call, scope, call.omitted || i < turnStart),
    );
  });
}

/** Turns the answers that were being held into results. */
export function commitAnswers(thread: Thread): void {
  if (thread.calls.filter((call) => call.commit()).length) thread.setProgress({ followUpDue: true });
}

/** Fails a call in a way that tells the model what was wrong, so that it can try again. */
function refuse(
  thread: Thread,
  host: Host,
  call: ToolCall,
  code: ErrorCode,
  message: string,
  cause?: unknown,
): void {
  call.fail(message);
  thread.setProgress({ followUpDue: true });
  if (!call.tooDeep) host.report(code, `${call.name}: ${message}`, cause); // That was reported as it arrived.
}

async function runHandler(
  thread: Thread,
  host: Host,
  call: ToolCall,
  tool: BrowserTool,
  args: unknown,
  signal: AbortSignal,
): Promise<void> {
  call.enter('running');
  try {
    const result = await tool.config.handler?.(args as never, {
      toolCall: call.wire,
      agent: host.agent,
      signal,
    });
    if (call.phase !== 'running') return;
    call.complete(toText(result));
    if (tool.config.followUp !== false) thread.setProgress({ followUpDue: true });
  } catch (error) {
    if (call.phase === 'running') refuse(thread, host, call, 'handler-failed', messageOf(error), error);
  }
}

/**
 * The next thing for the browser to do about the open calls: wait for a validation, or run a handler.
 * Calls that cannot be run or asked are failed on the way. A handler never goes ahead of an earlier question.
 */
export function nextBrowserStep(
  thread: Thread,
  host: Host,
  signal: AbortSignal,
): (() => Promise<unknown>) | undefined {
  let step: (() => Promise<unknown>) | undefined;
  let blocked = false;
  for (const call of thread.calls) {
    if (call.phase !== 'asking' && call.phase !== 'queued') continue;
    const tool = host.scope.tool(call.name);
    const checked = call.check(tool?.parameters);
    if (call.phase === 'queued' && !(tool && tool.kind !== 'question' && host.scope.isAvailable(tool))) {
      refuse(thread, host, call, 'invalid-tool', `The tool "${call.name}" is not available.`);
    } else if (checked instanceof Promise) {
      return () => checked;
    } else if (checked.error !== undefined) {
      refuse(
        thread,
        host,
        call,
        'invalid-arguments',
        call.parsed.error ?? `The arguments are invalid: ${checked.error}`,
      );
    } else if (call.phase === 'asking') {
      blocked = true;
    } else if (tool && !blocked) {
      step ??= () => runHandler(thread, host, call, tool, checked.value, signal);
    }
  }
  return step;
}

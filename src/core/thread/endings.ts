import type { InterruptEntry } from './entries.js';
import type { Thread } from './thread.js';
import type { Phase, ToolCall } from './tool-call.js';

/** Calls in these phases have no result, but are not waiting for one either. */
const AT_REST: Phase[] = ['unanswered', 'abandoned'];

const openCalls = (thread: Thread): ToolCall[] =>
  thread.calls.filter((call) => !call.result && !AT_REST.includes(call.phase) && !thread.isAhead(call));

/** Fails the calls of a run that failed. One that an interrupt holds stays open, for Retry to resume. */
export function failCalls(thread: Thread, message: string): void {
  for (const call of openCalls(thread)) if (call.phase !== 'interrupted') call.fail(message);
}

export function cancelCalls(thread: Thread, message: string): void {
  for (const call of openCalls(thread)) call.cancel(message);
}

/**
 * Records the first answer to an interrupt. An approval of a tool call also becomes that call's result,
 * because the server that asked streams none, and would find the call unanswered in the next history.
 */
export function answerInterrupt(thread: Thread, entry: InterruptEntry, answer?: { payload: unknown }): void {
  if (entry.status !== 'open') return;
  const { toolCallId = '', reason } = entry.interrupt;
  const call = thread.call(toolCallId);
  if (!answer || entry.expired) {
    entry.assign({ status: 'cancelled', delivery: entry.legacy ? 'sent' : 'unsent' });
    call?.cancel('The request was not approved.', '{"status":"cancelled"}');
  } else {
    entry.assign({ status: 'resolved', payload: answer.payload });
    if (reason === 'tool_call') call?.complete(JSON.stringify(answer.payload ?? { status: 'resolved' }));
  }
}

/** Cancels every open interrupt and call. Answers that were already given stand. */
export function cancelOpen(thread: Thread, message: string): void {
  for (const entry of thread.interrupts) answerInterrupt(thread, entry);
  cancelCalls(thread, message);
  thread.setProgress({ followUpDue: false });
}

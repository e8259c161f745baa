// The ways in which open calls and interrupts are brought to an end.
import { isExpired } from '../../protocol/interrupts.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { InterruptAnswer, InterruptEntry } from '../transcript/interrupt-entry.js';
import type { Thread } from './thread.js';

/** The calls that wait for a result. An unanswered or abandoned call has none either, but nobody waits for it. */
const waitingCalls = ({ transcript }: Thread): ToolCall[] =>
  transcript.openCalls.filter(({ state }) => state !== 'unanswered' && state !== 'abandoned');

/** Fails the calls of a run that failed. A call that an interrupt holds stays open, for Retry to resume. */
export function failCalls(thread: Thread, message: string): void {
  for (const call of waitingCalls(thread)) if (call.state !== 'interrupted') call.fail(message);
}

export function cancelCalls(thread: Thread, message: string): void {
  for (const call of waitingCalls(thread)) call.cancel(message);
}

/**
 * Records the first answer to an interrupt. An approval of a tool call also becomes that call's result,
 * because the server that asked streams none, and would find the call unanswered in the next history.
 */
export function answerInterrupt(thread: Thread, entry: InterruptEntry, answer: InterruptAnswer): void {
  if (entry.status !== 'open') return;
  const { toolCallId = '', reason } = entry.interrupt;
  const call = thread.transcript.call(toolCallId);
  if (answer.status === 'resolved' && !isExpired(entry.interrupt)) {
    entry.setAnswer(answer);
    if (reason === 'tool_call') call?.complete(JSON.stringify(answer.payload ?? { status: 'resolved' }));
    return;
  }
  entry.setAnswer({ status: 'cancelled' });
  if (!entry.cancellable) entry.setDelivery('sent');
  call?.cancel('The request was not approved.', '{"status":"cancelled"}');
}

/** Cancels every open interrupt and call. Answers that were already given stand. */
export function cancelQuestionsAndCalls(thread: Thread, message: string): void {
  for (const entry of thread.transcript.pendingInterrupts) {
    answerInterrupt(thread, entry, { status: 'cancelled' });
  }
  cancelCalls(thread, message);
  thread.run.cancelFollowUp();
}

/**
 * Gives every open call a result, as a server refuses a history with a call that has none. The exceptions are
 * the calls whose interrupts are about to be resumed, since the server will answer those.
 */
export function closeCallsForRequest({ transcript }: Thread): void {
  const resumed = new Set(transcript.pendingInterrupts.map(({ interrupt }) => interrupt.toolCallId));
  for (const call of transcript.openCalls) {
    if (resumed.has(call.id)) continue;
    const { error, state } = call;
    if (error?.kind === 'failed') call.fail(error.message);
    else if (state === 'unanswered') call.complete('');
    else call.cancel(error?.message ?? 'The call was not answered.');
  }
}

/** Notes on the agent's last turn whether its latest run was stopped or cut off. */
export function setInterrupted({ transcript }: Thread, interrupted: boolean): void {
  const last = transcript.turns.at(-1);
  if (last?.role === 'assistant') transcript.updateTurn(last, { interrupted: interrupted || undefined });
}

// The ways in which open calls and interrupts are brought to an end.
import { answerInterrupt, answerWithResults, expireAnswers, resumeCalls } from '../interrupts/answers.js';
import { STOPPED_BY_USER, UNKNOWN_OUTCOME } from '../tool-calls/cancellations.js';
import { NOT_RUN } from '../tool-calls/results.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Thread } from './thread.js';

/** The calls that wait for a result. An unanswered or abandoned call has none either, but nobody waits for it. */
const waitingCalls = ({ transcript }: Thread): ToolCall[] =>
  transcript.openCalls.filter(({ state }) => state !== 'unanswered' && state !== 'abandoned');

/** Fails the calls of a run that failed. A call that an interrupt holds stays open, for Retry to resume. */
export function failCalls(thread: Thread, message: string): void {
  const canResume = thread.transcript.pendingInterrupts.length > 0;
  for (const call of waitingCalls(thread)) {
    if (call.state === 'runningElsewhere') call.cancel(UNKNOWN_OUTCOME);
    else if (canResume && ['interrupted', 'resuming'].includes(call.state)) call.decide('interrupt');
    else call.fail(message);
  }
}

export function cancelCalls(thread: Thread, message: string): void {
  for (const call of waitingCalls(thread)) call.cancel(message);
}

/** Cancels every open interrupt and call. An interrupt's answer that was already given stands, and so does its call. */
export function cancelQuestionsAndCalls(thread: Thread, message: string): void {
  const { transcript } = thread;
  for (const entry of transcript.pendingInterrupts) {
    answerInterrupt(transcript, entry, { status: 'cancelled' }, message);
  }
  const hasAnswer = transcript.pendingInterrupts.some(({ status }) => status === 'resolved');
  for (const call of waitingCalls(thread)) {
    if (call.state === 'interrupted' && hasAnswer) continue;
    // The model must not hear that a call was not approved, if it only waited behind one that was not.
    const wasPassedOver = call.state === 'approved' && message !== STOPPED_BY_USER;
    call.cancel(wasPassedOver ? NOT_RUN : message);
  }
  thread.run.cancelFollowUp();
}

/**
 * Gives every open call a result, as a server refuses a history with a call that has none. The exceptions are
 * the calls whose interrupts are about to be resumed, and those that were deferred, since the server will answer those.
 */
export function closeCallsForRequest({ transcript }: Thread): void {
  expireAnswers(transcript);
  resumeCalls(transcript);
  for (const call of transcript.openCalls) {
    if (call.state === 'deferred' && transcript.turnOf(call) === transcript.turns.at(-1))
      call.decide('resume');
    const { error, state } = call;
    if (state === 'resuming') continue;
    if (error?.kind === 'failed') call.fail(error.message);
    else if (state === 'unanswered') call.complete('');
    else call.cancel(error?.message ?? 'The call was not answered.');
  }
  answerWithResults(transcript);
}

/** Notes on the agent's last turn whether its latest run was stopped or cut off. */
export function setInterrupted({ transcript }: Thread, interrupted: boolean): void {
  const last = transcript.turns.at(-1);
  if (last?.role === 'assistant') transcript.updateTurn(last, { interrupted: interrupted || undefined });
}

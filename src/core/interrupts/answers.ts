// What an interrupt, and the answer to it, mean for the calls that it holds up.
import { isExpired } from '../../protocol/interrupts.js';
import { readObject } from '../../protocol/read-fields.js';
import { defined, nonEmpty } from '../../util/json.js';
import { textOf } from '../content.js';
import { isDotnetApproval } from '../dialects/dotnet.js';
import { declinedMessage, EXPIRED } from '../tool-calls/cancellations.js';
import { cancellationResult, NOT_RUN, successResult } from '../tool-calls/results.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { InterruptAnswer, InterruptEntry } from '../transcript/interrupt-entry.js';
import type { Transcript } from '../transcript/transcript.js';
import { asksAnything, isRefusal, isYesOrNo, reasonFieldOf } from './question.js';

type IsBrowserTool = (name: string) => boolean;

const NOT_ANSWERED = 'The user cancelled this request.';

/** The call that an interrupt names, if that has no result yet. */
function openCallOf(transcript: Transcript, { interrupt }: InterruptEntry): ToolCall | undefined {
  const call = transcript.call(interrupt.toolCallId ?? '');
  return call?.result ? undefined : call;
}

/** Whether the interrupt's call is the browser's to answer, and the person has agreed or was not asked. */
const isHandedOver = ({ delegated, status, interrupt, payload }: InterruptEntry): boolean =>
  delegated && status === 'resolved' && !isRefusal(interrupt, payload);

const namesNoCall = ({ interrupt }: InterruptEntry): boolean => !interrupt.toolCallId;

/**
 * Some servers deliver a browser tool's call as an interrupt, whose answer is the tool's result. One that asks
 * nothing is answered at once, so that the call goes its usual way.
 */
export function delegateInterrupts(transcript: Transcript, isBrowserTool: IsBrowserTool): void {
  for (const entry of transcript.pendingInterrupts) {
    const call = entry.interrupt.reason === 'tool_call' && openCallOf(transcript, entry);
    if (entry.status !== 'open' || !call || !isBrowserTool(call.name)) continue;
    entry.delegate();
    if (!asksAnything(entry.interrupt)) entry.setAnswer({ status: 'resolved' });
  }
}

/** The open calls that wait for an interrupt. One that names no call may have come from any of the server's. */
export function interruptedCalls(transcript: Transcript, isBrowserTool: IsBrowserTool): Set<ToolCall> {
  const pending = transcript.pendingInterrupts.filter((entry) => !isHandedOver(entry));
  const named = pending.flatMap((entry) => openCallOf(transcript, entry) ?? []);
  if (!pending.some(namesNoCall)) return new Set(named);
  const mayHaveAsked = (call: ToolCall): boolean =>
    !isBrowserTool(call.name) && !call.asked && !call.displayOnly && !call.outcome.provisionalResult?.content;
  return new Set([...named, ...transcript.openCalls.filter(mayHaveAsked)]);
}

/** Records the first answer to an interrupt. `cancellation` is what the model is told if that cancels a call. */
export function answerInterrupt(
  transcript: Transcript,
  entry: InterruptEntry,
  answer: InterruptAnswer,
  cancellation?: string,
): void {
  if (entry.status !== 'open') return;
  const isLate = isExpired(entry.interrupt);
  entry.setAnswer(isLate ? { status: 'cancelled', cause: 'expired' } : answer);
  if (!isLate && answer.status === 'resolved') resolveCall(transcript, entry);
  else cancelHeldCalls(transcript, entry, cancellation);
}

/** Records an answer that a replayed request gave. That request's history has the results that the browser made. */
export function replayAnswer(transcript: Transcript, entry: InterruptEntry, answer: InterruptAnswer): void {
  entry.setAnswer(answer);
  if (entry.status === 'resolved') {
    if (!isHandedOver(entry)) resolveCall(transcript, entry);
  } else if (isYesOrNo(entry.interrupt) && !entry.delegated) {
    openCallOf(transcript, entry)?.permission.setApproval({
      status: 'refused',
      message: declinedMessage(undefined),
    });
  }
}

/**
 * The answer to a `tool_call` interrupt is also sent as the call's result, because the server that asked may stream
 * none. That result is provisional: the call is not done until the resumed run has ended well.
 */
function resolveCall(transcript: Transcript, entry: InterruptEntry): void {
  const { interrupt, payload } = entry;
  const call = openCallOf(transcript, entry);
  if (!call) return;
  if (isHandedOver(entry)) return call.permission.setApproval({ status: 'approved' });

  const content = JSON.stringify(payload ?? { status: 'resolved' });
  const reason = nonEmpty(readObject(payload)?.[reasonFieldOf(interrupt) ?? 'reason']);
  const refusal = isRefusal(interrupt, payload) ? declinedMessage(reason) : undefined;
  if (refusal) call.permission.setApproval({ status: 'refused', message: refusal });
  if (interrupt.reason !== 'tool_call' || isDotnetApproval(interrupt)) return;
  call.outcome.setProvisionalResult(
    refusal ? cancellationResult(call.id, refusal, content) : successResult(call.id, content),
  );
}

function cancellationOf({ interrupt, cause, reason }: InterruptEntry, given: string | undefined): string {
  if (cause === 'expired') return EXPIRED;
  return given ?? (isYesOrNo(interrupt) ? declinedMessage(reason) : NOT_ANSWERED);
}

function cancelHeldCalls(transcript: Transcript, entry: InterruptEntry, cancellation?: string): void {
  const message = cancellationOf(entry, cancellation);
  const call = openCallOf(transcript, entry);
  if (call) {
    call.outcome.setProvisionalResult(undefined);
    if (isYesOrNo(entry.interrupt)) call.permission.setApproval({ status: 'refused', message });
    call.cancel(message, JSON.stringify(defined({ status: 'cancelled', reason: entry.reason })));
  }

  const pending = transcript.pendingInterrupts;
  if (pending.some((other) => namesNoCall(other) && other.status !== 'cancelled')) return;
  const named = new Set(pending.map(({ interrupt }) => interrupt.toolCallId));
  for (const other of transcript.openCalls) {
    if (other.state === 'interrupted' && !named.has(other.id)) other.cancel(message);
  }
}

/** Turns the answers that have expired since they were given into cancellations. */
export function expireAnswers(transcript: Transcript): void {
  for (const entry of transcript.pendingInterrupts) {
    if (entry.status !== 'resolved' || !isExpired(entry.interrupt)) continue;
    entry.setAnswer({ status: 'cancelled', cause: 'expired' });
    cancelHeldCalls(transcript, entry);
  }
}

/** The answers that the server has yet to hear, and on which it would run a call of its own. */
function unsentApprovals(transcript: Transcript): InterruptEntry[] {
  const approves = ({ status, delegated, interrupt, payload }: InterruptEntry): boolean =>
    status === 'resolved' && !delegated && !!interrupt.toolCallId && !isRefusal(interrupt, payload);
  return transcript.pendingInterrupts.filter(approves);
}

/** Takes back the approvals that wait for another question's answer. They would otherwise go with the next message. */
export function withdrawWaitingApprovals(transcript: Transcript, cancellation: string): void {
  if (!transcript.pendingInterrupts.some(({ status }) => status === 'open')) return;
  for (const entry of unsentApprovals(transcript)) {
    if (!openCallOf(transcript, entry)) continue;
    entry.setAnswer({ status: 'cancelled' });
    cancelHeldCalls(transcript, entry, cancellation);
  }
}

/** Takes back the approvals whose request was stopped on its way. They were kept in case of a Retry. */
export function withdrawStoppedApprovals(transcript: Transcript): void {
  for (const entry of unsentApprovals(transcript)) {
    const call = transcript.call(entry.interrupt.toolCallId!);
    if (call?.error?.reason === 'stopped') entry.setAnswer({ status: 'cancelled' });
  }
}

/** Notes that the answers are leaving. A call that no interrupt names needs a result, as in any other request. */
export function resumeCalls(transcript: Transcript): void {
  const pending = transcript.pendingInterrupts;
  // Another tab may have cancelled an interrupt whose call is still open here. The server will not run that call.
  for (const entry of pending) {
    const isLeftOpen = entry.status === 'cancelled' && openCallOf(transcript, entry)?.state === 'interrupted';
    if (isLeftOpen) cancelHeldCalls(transcript, entry, NOT_RUN);
  }
  const named = new Set(pending.map(({ interrupt }) => interrupt.toolCallId));
  for (const call of transcript.openCalls) {
    if (call.state !== 'interrupted') continue;
    if (!named.has(call.id)) {
      if (!pending.some(namesNoCall)) continue;
      call.outcome.setProvisionalResult(successResult(call.id, ''));
    }
    call.decide('resume');
  }
}

/** Makes the result of each call that was handed to the browser the answer to its interrupt. */
export function answerWithResults(transcript: Transcript): void {
  for (const entry of transcript.pendingInterrupts.filter(isHandedOver)) {
    const call = transcript.call(entry.interrupt.toolCallId ?? '');
    const wasCancelled = call?.error?.kind === 'cancelled' && call.error.reason !== 'declined';
    if (!call?.result || wasCancelled) entry.setAnswer({ status: 'cancelled' });
    else entry.setAnswer({ status: 'resolved', payload: textOf(call.result.content) });
  }
}

/** Asks again, because the server found fault with these answers. Their cards still have what was typed. */
export function reopenInterrupts(transcript: Transcript, entries: readonly InterruptEntry[]): void {
  for (const entry of entries) {
    if (entry.status !== 'resolved' || entry.delegated) continue;
    const call = openCallOf(transcript, entry);
    call?.outcome.setProvisionalResult(undefined);
    call?.permission.setApproval(undefined);
    entry.setDelivery('unsent');
    entry.setAnswer(undefined);
  }
}

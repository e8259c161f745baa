// What the ending of a run says about the answers to interrupts that its request carried.
import { httpStatusOf, type Problem } from '../../protocol/problems.js';
import { isThreadBusy } from '../dialects/copilot-runtime.js';
import type { Ending } from '../ingest/run-reader.js';
import { reopenInterrupts } from '../interrupts/answers.js';
import type { Thread } from '../threads/thread.js';
import type { Delivery, InterruptEntry } from '../transcript/interrupt-entry.js';
import type { Transcript } from '../transcript/transcript.js';

/** The statuses with which a server says that it read a request and will not have it. */
const REFUSALS = [400, 404, 409, 410, 422];

function wasRefused(problem: Problem, receivedEvent: boolean): boolean {
  if (problem.code === 'http') return REFUSALS.includes(httpStatusOf(problem) ?? 0);
  return receivedEvent && !isThreadBusy(problem);
}

/** Whether a server found fault with what a request said. Sending the same again would not help. */
function wasInvalid(ending: Ending | undefined): boolean {
  if (ending?.type !== 'failed' || ending.problem.code !== 'http') return false;
  return [400, 422].includes(httpStatusOf(ending.problem) ?? 0);
}

/** How far the answers that a request carried have got. With no ending, the request was stopped. */
function deliveryAfter(ending: Ending | undefined, receivedEvent: boolean): Delivery {
  if (ending?.type === 'failed') return wasRefused(ending.problem, receivedEvent) ? 'refused' : 'unsent';
  return ending || receivedEvent ? 'sent' : 'unsent';
}

export function recordDelivery(
  transcript: Transcript,
  answers: InterruptEntry[],
  ending: Ending | undefined,
  receivedEvent: boolean,
): void {
  for (const entry of answers) entry.setDelivery(deliveryAfter(ending, receivedEvent));
  if (wasInvalid(ending)) reopenInterrupts(transcript, answers);
}

/** Gives up the answers that the server refused, or they would make every later request fail too. */
export function giveUpRefusedAnswers({ transcript, run }: Thread): void {
  const refused = transcript.pendingInterrupts.filter(({ delivery }) => delivery === 'refused');
  for (const entry of refused) entry.setDelivery('sent');
  if (!refused.length || !run.failure) return;

  // Their calls were kept open for Retry. The model is told of the failure that their cards have shown since.
  for (const call of transcript.openCalls) {
    if (call.state === 'interrupted' && !call.error) call.fail(run.failure.message);
  }
}

// Decides who answers each open call: a person, a handler, the server or nobody.
import { answerInterrupt, delegateInterrupts, interruptedCalls } from '../interrupts/answers.js';
import type { Scope } from '../registry/scope.js';
import type { Thread } from '../threads/thread.js';
import type { CallDecision } from '../tool-calls/call-machine.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import { commitDecisions } from './approvals.js';

function isQuestion(call: ToolCall, scope: Scope): boolean {
  const tool = scope.tool(call.name);
  return tool?.kind === 'question' && scope.isAvailable(tool);
}

/** Opens a question as soon as its arguments are complete, so that it can be answered while the run goes on. */
export function offerQuestion(call: ToolCall, scope: Scope): void {
  if (call.state === 'pending' && !call.displayOnly && isQuestion(call, scope)) call.decide('ask');
}

/** What to do about a call that has no result and no interrupt. `isPast` means that the conversation has moved on. */
function decisionFor(call: ToolCall, scope: Scope, isPast: boolean): CallDecision | undefined {
  const { state, restored, asked } = call;
  // A restored call is looked at again, because its tool may have been registered since.
  const isSettled = state === 'unanswered' || state === 'abandoned';
  if (isSettled && !restored) return undefined;

  const tool = scope.tool(call.name);
  const wasTheBrowsers = asked || call.atApproval || (tool && tool.kind !== 'component');
  const giveUp = wasTheBrowsers ? 'abandon' : 'leaveUnanswered';
  if (isPast || state === 'interrupted') return giveUp;
  if (state === 'approved' && isQuestion(call, scope)) return 'ask';
  if (asked || call.atApproval || state === 'deferred') return undefined;
  // A server that was told no expects nothing more of the browser.
  if (call.approval?.status === 'refused') return 'leaveUnanswered';
  if (isQuestion(call, scope)) return 'ask';
  return tool && !restored ? 'queue' : giveUp;
}

/** Decides who answers each open call. It runs when no run is going, and may run any number of times. */
export function assignCalls({ transcript }: Thread, scope: Scope): void {
  const isBrowserTool = (name: string): boolean => !!scope.tool(name);
  delegateInterrupts(transcript, isBrowserTool);
  const interrupted = interruptedCalls(transcript, isBrowserTool);
  const lastTurn = transcript.turns.at(-1);
  for (const call of transcript.openCalls) {
    call.endArguments();
    // A call that the server asked about must never become a question of the browser's.
    if (call.state === 'interrupted') call.setRestored(false);
    const isPast = call.displayOnly || transcript.turnOf(call) !== lastTurn;
    if (!interrupted.has(call)) call.outcome.commitProvisionalResult();
    const decision = interrupted.has(call) ? 'interrupt' : decisionFor(call, scope, isPast);
    if (decision) call.decide(decision);
    // The model has to hear of the refusal, and the empty result of an unanswered call would read as a success.
    if (call.state === 'unanswered' && call.approval?.status === 'refused') call.cancel(call.error!.message);
  }
}

/** Turns the answers that were being held into results and resumes, for the agent to hear. */
export function commitAnswers(thread: Thread, scope: Scope): void {
  const { transcript, run } = thread;
  let hasActed = commitDecisions(thread);
  for (const entry of transcript.pendingInterrupts) {
    const answer = entry.takeHeldAnswer();
    if (!answer || entry.status !== 'open') continue;
    answerInterrupt(transcript, entry, answer);
    hasActed = true;
    if (entry.cancellable || answer.status === 'resolved') run.requireFollowUp();
  }
  const committed = transcript.openCalls.filter((call) => call.commitAnswer());
  if (committed.some(({ name }) => scope.tool(name)?.config.followUp !== false)) run.requireFollowUp();
  if (!hasActed && !committed.length) return;
  assignCalls(thread, scope);
  // A person is at work in this tab, so the calls that were approved earlier and waited their turn may run here.
  for (const call of transcript.openCalls) if (call.state === 'approved') call.setRestored(false);
}

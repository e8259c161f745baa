// The gate in front of a browser tool's handler: whether a call needs approval, and what a person's decision does.
import { messageOf } from '../../protocol/problems.js';
import { nonEmpty } from '../../util/json.js';
import type { BrowserTool } from '../registry/registry.js';
import { grantKey } from '../threads/grants.js';
import type { Thread } from '../threads/thread.js';
import { declinedMessage } from '../tool-calls/cancellations.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { RunContext } from './run-context.js';

export class ApprovalGate {
  constructor(
    private readonly thread: Thread,
    private readonly context: RunContext,
  ) {}

  /**
   * Asks the tool whether a call needs approval, and if so opens one or applies a grant. Resolves to `true` if
   * the call needs none. A call whose arguments changed under an approval is asked about again in any case.
   */
  async review(call: ToolCall, tool: BrowserTool | undefined, args: unknown): Promise<boolean> {
    const { state, arguments: text } = call;
    const verdict = await this.#verdictOf(tool, args);
    if (call.state !== state || call.arguments !== text) return false;
    if (state === 'queued' && verdict === false) return true;
    const status = state === 'queued' && this.#isGranted(tool) ? 'granted' : 'open';
    call.permission.setApproval({ status, message: nonEmpty(verdict) });
    return false;
  }

  /** Opens an approval again if it was given on another page, or by a grant that no longer holds. */
  reopenIfLapsed(call: ToolCall, tool: BrowserTool | undefined): void {
    const lostItsGrant = call.approval?.status === 'granted' && !this.#isGranted(tool);
    if (call.restored || lostItsGrant) call.permission.reopenApproval();
  }

  #isGranted(tool: BrowserTool | undefined): boolean {
    if (!tool?.config.allowAlways) return false;
    return this.thread.grants.has(grantKey(this.context.agent.agentId, tool.config.name));
  }

  /** `false`, `true`, or the reason for asking. If the tool's function throws, the person is asked. */
  async #verdictOf(tool: BrowserTool | undefined, args: unknown): Promise<boolean | string> {
    try {
      const rule = tool?.config.needsApproval;
      const verdict = typeof rule === 'function' ? await rule(args as never) : rule;
      return typeof verdict === 'string' ? verdict : !!verdict;
    } catch (error) {
      const message = `"needsApproval" of the tool "${tool?.config.name}" threw: ${messageOf(error)}`;
      this.context.report('invalid-tool', message, error);
      return true;
    }
  }
}

/** "Always allow" also answers the tool's other open approvals, unless the person has answered those too. */
function grantOthers({ transcript }: Thread, name: string): void {
  for (const call of transcript.openCalls) {
    if (call.name !== name || call.state !== 'awaitingApproval' || call.permission.hasHeldDecision) continue;
    call.permission.setApproval({ status: 'granted', message: call.approval?.message });
  }
}

/** Carries out the decisions that were held until this tab had the lead. Returns whether there was one. */
export function commitDecisions(thread: Thread): boolean {
  let committed = false;
  for (const call of thread.transcript.openCalls) {
    const decision = call.permission.takeHeldDecision();
    if (!decision || call.state !== 'awaitingApproval') continue;
    committed = true;
    if (!decision.approved) {
      call.cancel(declinedMessage(decision.reason));
      thread.run.requireFollowUp();
      continue;
    }
    call.permission.setApproval({ status: 'approved', message: call.approval?.message, args: decision.args });
    if (!decision.grant) continue;
    thread.grants.add(decision.grant);
    grantOthers(thread, call.name);
  }
  return committed;
}

// What approving and declining do, whether the browser asks or the server does.
import { isExpired } from '../../protocol/interrupts.js';
import { readObject } from '../../protocol/read-fields.js';
import type { Interrupt } from '../../protocol/types.js';
import { defined, isObject, isTooDeep, nonEmpty, toPlain } from '../../util/json.js';
import { isYesOrNo, reasonFieldOf } from '../interrupts/question.js';
import type { ApprovalProps, ApproveOptions, ApproveOutcome } from '../props.js';
import { validate } from '../schema/validate.js';
import { grantKey } from '../threads/grants.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Entry } from '../transcript/entries.js';
import type { InterruptAnswer, InterruptEntry } from '../transcript/interrupt-entry.js';
import type { CardContext } from './card-context.js';

export type ApprovalActions = Pick<ApprovalProps, 'approve' | 'decline'>;

const NOT_EDITABLE = { error: 'The arguments of this call cannot be edited.' };
const NOT_AN_OBJECT = { error: 'The arguments must be an object.' };
const NOT_OPEN = { error: 'This approval is no longer open.' };

/** `onClick={decline}` passes an event where the reason would be. */
const readReason = (reason: unknown): string | undefined => nonEmpty(nonEmpty(reason)?.trim());

/** A host may hold on to the actions of a card that has gone with its thread or its branch. */
const isShown = (entry: Entry, context: CardContext): boolean =>
  context.loop().thread.transcript.isOnPath(entry);

/** The actions for a browser tool's call. They hold only for the arguments that the call has now. */
export function callActions(call: ToolCall, context: CardContext): ApprovalActions {
  const { name, arguments: shownArguments } = call;
  const target = { partKey: call.key, ofApproval: true } as const;
  const isOpen = (): boolean =>
    isShown(call, context) &&
    call.state === 'awaitingApproval' &&
    !call.permission.hasHeldDecision &&
    call.name === name &&
    call.arguments === shownArguments;

  async function approve({ args: given, always }: ApproveOptions = {}): Promise<ApproveOutcome> {
    const tool = context.scope.tool(name);
    const args = toPlain(given);
    if (args !== undefined) {
      if (!tool?.config.allowEdit) return NOT_EDITABLE;
      if (!isObject(args) || isTooDeep(JSON.stringify(args))) return NOT_AN_OBJECT;
      const checking = validate(tool.parameters, args);
      const { error } = checking instanceof Promise ? await checking : checking;
      if (error !== undefined) return { error };
    }
    if (!isOpen()) return NOT_OPEN;
    context.interceptors.reportAct({ name: 'approve', ...target, args: [{ args, always }] });
    const isEdited = args !== undefined && !call.hasArguments(JSON.stringify(args));
    const grant = always && tool?.config.allowAlways ? grantKey(context.agentId(), name) : undefined;
    context.loop().decideApproval(call, { approved: true, args: isEdited ? args : undefined, grant });
    return {};
  }

  function decline(reason?: string): void {
    if (!isOpen()) return;
    context.interceptors.reportAct({ name: 'decline', ...target, args: [readReason(reason)] });
    context.loop().decideApproval(call, { approved: false, reason: readReason(reason) });
  }

  return { approve, decline };
}

/** A server that described the answer expects a refusal in that shape. Any other expects a cancellation. */
function refusalOf(interrupt: Interrupt, reason: string | undefined): InterruptAnswer {
  const schema = interrupt.responseSchema;
  if (!schema) return defined({ status: 'cancelled', cause: 'declined', reason });
  if (schema.type === 'boolean') return { status: 'resolved', payload: false };
  const field = reasonFieldOf(interrupt) ?? (schema.additionalProperties === false ? undefined : 'reason');
  const payload = field && reason ? { approved: false, [field]: reason } : { approved: false };
  return { status: 'resolved', payload };
}

/** Whether a reason for declining would reach the server. */
export function takesReason(interrupt: Interrupt): boolean {
  if (!interrupt.responseSchema) return !!interrupt.toolCallId;
  const refusal = refusalOf(interrupt, 'a reason');
  return refusal.status === 'resolved' && Object.keys(readObject(refusal.payload) ?? {}).length > 1;
}

/** The actions for an interrupt that takes a yes or a no, and `undefined` for any other. */
export function interruptActions(entry: InterruptEntry, context: CardContext): ApprovalActions | undefined {
  const { interrupt } = entry;
  if (!isYesOrNo(interrupt)) return undefined;
  return {
    async approve({ args } = {}) {
      if (args !== undefined) return NOT_EDITABLE;
      if (entry.status !== 'open' || !isShown(entry, context) || isExpired(interrupt)) return NOT_OPEN;
      context.interceptors.reportAct({ name: 'approve', partKey: entry.key, ofApproval: true });
      const payload = interrupt.responseSchema?.type === 'boolean' ? true : { approved: true };
      context.loop().answerInterrupt(entry, { status: 'resolved', payload });
      return {};
    },
    decline(reason) {
      context.interceptors.reportAct({ name: 'decline', partKey: entry.key, args: [readReason(reason)] });
      context.loop().answerInterrupt(entry, refusalOf(interrupt, readReason(reason)));
    },
  };
}

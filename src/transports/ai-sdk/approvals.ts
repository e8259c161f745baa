import { defined, isObject, type JsonObject, nonEmpty } from '../../util/json.js';
import type { Interrupt, ResumeEntry } from '../../protocol/types.js';
import type { Approval, Chunk } from './types.js';

/** The SDK keeps a reason only for the model to read after a refusal. */
const RESPONSE_SCHEMA = {
  type: 'object',
  properties: { approved: { type: 'boolean' }, reason: { type: 'string' } },
  required: ['approved'],
};

/** The approval that a `tool-approval-request` chunk asks for. */
export function readApproval(chunk: Chunk): Approval {
  return defined({
    id: String(chunk.approvalId),
    descriptor: chunk.approvalDescriptor,
    inputSchemaInput: chunk.inputSchemaInput,
    requestReason: nonEmpty(chunk.reason),
    isAutomatic: chunk.isAutomatic === true || undefined,
    signature: nonEmpty(chunk.signature),
  });
}

/** The reason is not AG-UI's `tool_call`, because for that one the chat makes the answer the call's result. */
export function toInterrupt(approval: Approval, toolCallId: string): Interrupt {
  const { id, requestReason, descriptor } = approval;
  return defined({
    id,
    reason: 'tool_approval',
    message: requestReason,
    toolCallId,
    responseSchema: RESPONSE_SCHEMA,
    metadata: descriptor === undefined ? undefined : { descriptor },
  });
}

/** The approval with the answer that the request gives to it, if it gives one. */
export function withAnswer(approval: Approval, resume: readonly ResumeEntry[]): Approval {
  const answer = resume.find(({ interruptId }) => interruptId === approval.id);
  if (!answer) return approval;
  const payload: JsonObject = isObject(answer.payload) ? answer.payload : { approved: answer.payload };
  const approved = answer.status === 'resolved' && payload.approved !== false;
  return defined({ ...approval, approved, reason: nonEmpty(payload.reason) });
}

import { defined, isObject, nonEmpty, toText, tryParse } from '../../util/json.js';
import type { ResumeEntry, ToolMessage, WireToolCall } from '../../protocol/types.js';
import { withAnswer } from './approvals.js';
import { originOf, unwrap } from './origin.js';
import type { Approval, ToolPart } from './types.js';

export interface ToolPartOptions {
  result: ToolMessage | undefined;
  resume: readonly ResumeEntry[];
  /** The SDK acts on the answer to an approval only in the last message. */
  inLastMessage: boolean;
}

/** A call, its approval and its result as the one part that the SDK has for the three. */
export function toToolPart(call: WireToolCall, options: ToolPartOptions): ToolPart {
  const origin = originOf<ToolPart>(call);
  const part = origin?.part ?? { type: `tool-${call.function.name}`, toolCallId: call.id };
  const parsed = tryParse(call.function.arguments);
  const input = unwrap(isObject(parsed) ? parsed : {}, origin);
  const approval = part.approval && withAnswer(part.approval, options.resume);
  return defined({ ...part, input, approval, ...stateOf(approval, options) });
}

function stateOf(approval: Approval | undefined, { result, inLastMessage }: ToolPartOptions): object {
  if (!result) {
    if (approval?.approved !== undefined && inLastMessage) return { state: 'approval-responded' };
    if (approval && !approval.approved) return denied(approval);
    return { state: 'output-error', errorText: 'The tool was not run.' };
  }

  // Beside an approval that was not granted, the SDK's validator accepts no state but `output-denied`.
  if (approval && !approval.approved) return denied(approval, result);
  const origin = originOf(result);
  const fields = origin?.part && { ...origin.part, type: undefined };
  if (result.error !== undefined) {
    // Only the content says which arguments a person put in place of the model's.
    const wasEdited = !!result.metadata?.editedArguments;
    const errorText = result.error && !wasEdited ? result.error : toText(result.content);
    return defined({ ...fields, state: 'output-error', errorText });
  }
  const output = origin?.isText ? result.content : readOutput(result.content);
  return defined({ ...fields, state: 'output-available', output });
}

/** A result that the chat made says why nobody approved. One that the server made adds nothing. */
function denied(approval: Approval, result?: ToolMessage): object {
  const explanation = result && !originOf(result) ? nonEmpty(result.error) : undefined;
  const reason = approval.reason ?? explanation;
  return { state: 'output-denied', approval: defined({ ...approval, approved: false, reason }) };
}

/** AG-UI results are text, and the SDK's are JSON values. Text is read as JSON only if nothing is lost by it. */
function readOutput(content: ToolMessage['content']): unknown {
  if (typeof content !== 'string') return content;
  const value = tryParse(content);
  return typeof value !== 'string' && JSON.stringify(value) === content ? value : content;
}

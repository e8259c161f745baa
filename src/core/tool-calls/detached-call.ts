import type { ToolMessage, WireToolCall } from '../../protocol/types.js';
import { ToolCall } from './tool-call.js';

/** An entry for a call that is in no conversation, such as one from the host's own archive. */
export function detachedCall({
  toolCall,
  toolMessage,
}: {
  toolCall: WireToolCall;
  toolMessage?: ToolMessage;
}): ToolCall {
  const { id, function: invoked } = toolCall;
  const call = new ToolCall(id, { id, role: 'assistant' }, id, invoked.name);
  call.replaceArguments(invoked.arguments);
  if (toolMessage) {
    call.setResult(toolMessage);
  } else if (call.parsed.error) {
    // With no result, arguments that do not parse are taken to be still streaming.
    call.startArguments();
    call.appendArguments(invoked.arguments);
  }
  return call;
}

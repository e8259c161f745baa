// What is particular to the AG-UI server for .NET.
import { readObject } from '../../protocol/read-fields.js';
import type { AgentEvent, Interrupt, WireToolCall } from '../../protocol/types.js';
import { isObject, tryParse } from '../../util/json.js';

/** Each event carries the update that it was made from, whose contents are tagged in .NET's way. */
export function isDotnetEvent({ rawEvent }: AgentEvent): boolean {
  const contents = readObject(rawEvent)?.contents;
  return Array.isArray(contents) && contents.some((content) => !!readObject(content)?.$type);
}

/** An interrupt has no mark but the wording of its question. Some hosts also add `toolCall` to its schema. */
export function isDotnetApproval({ reason, message, responseSchema }: Interrupt): boolean {
  const namesToolCall = !!readObject(responseSchema?.properties)?.toolCall;
  return (
    reason === 'tool_call' && (namesToolCall || !!message?.startsWith('Approval required for tool call: '))
  );
}

/** The server keeps nothing between requests, so it takes an answer as an approval only if that repeats the call. */
export function withToolCall(payload: unknown, { id, function: invoked }: WireToolCall): unknown {
  if (!isObject(payload)) return payload;
  const toolCall = { callId: id, name: invoked.name, arguments: tryParse(invoked.arguments) ?? {} };
  return { toolCall, ...payload };
}

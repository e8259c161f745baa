// The tool messages that the browser makes, and how any tool message is read.
import type { ToolMessage } from '../../protocol/types.js';
import { defined } from '../../util/json.js';
import { textOf } from '../content.js';
import { isStopResult } from '../dialects/copilot-runtime.js';
import type { ToolCallError } from '../props.js';

/** Starts the `error` of a cancelled call's result, which is how it is recognised in a replay. */
const CANCELLED = 'Cancelled: ';

export const NOT_RUN = 'The tool was not run.';

/** The id is always the same for one call, because servers drop duplicates by it. */
export const successResult = (toolCallId: string, content: string): ToolMessage => ({
  id: `${toolCallId}-result`,
  role: 'tool',
  toolCallId,
  content,
});

export const failureResult = (toolCallId: string, message: string): ToolMessage => ({
  ...successResult(toolCallId, `Error: ${message}`),
  error: message,
});

export const cancellationResult = (toolCallId: string, message: string, content?: string): ToolMessage => ({
  ...successResult(toolCallId, content ?? CANCELLED + message),
  error: CANCELLED + message,
});

/** Why a call with this result did not succeed, or `undefined` if it did. */
export function errorOf({ content, error }: ToolMessage): ToolCallError | undefined {
  if (error?.startsWith(CANCELLED)) return { kind: 'cancelled', message: error.slice(CANCELLED.length) };
  if (error) return { kind: 'failed', message: error };
  if (isStopResult(textOf(content))) return { kind: 'cancelled', message: 'The run was stopped.' };
  return undefined;
}

/** An event cannot carry `error`, and many servers drop it. An echo of a failure is still a failure. */
export function keepError(before: ToolMessage | undefined, result: ToolMessage): ToolMessage {
  const isEcho = before?.content === result.content;
  return isEcho ? defined({ error: before.error, ...result }) : result;
}

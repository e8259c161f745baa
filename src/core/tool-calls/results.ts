// The tool messages that the browser makes, and how any tool message is read.
import { readPart } from '../../protocol/read-fields.js';
import type { ToolMessage } from '../../protocol/types.js';
import { deepEqual, defined, toPlain, toText } from '../../util/json.js';
import { textOf } from '../content.js';
import { readFillerResult, THROWN_PREFIX } from '../dialects/copilot-runtime.js';
import { ERROR_STATUS } from '../dialects/langgraph.js';
import { readMastraError } from '../dialects/mastra.js';
import type { MessageContent, ToolCallError } from '../props.js';
import { cancellationError } from './cancellations.js';

/** Starts the `error` of a cancelled call's result, which is how it is recognised in a replay. */
const CANCELLED = 'Cancelled: ';

export const NOT_RUN = 'The tool was not run.';

/** The id is always the same for one call, because servers drop duplicates by it. */
export const successResult = (toolCallId: string, content: MessageContent): ToolMessage => ({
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

/** What a handler returned, as the content of a result: parts if at least one is not text, and otherwise text. */
export function toResultContent(value: unknown): MessageContent {
  if (!Array.isArray(value) || !value.every(readPart)) return toText(value);
  const parts = toPlain(value).flatMap((item) => readPart(item) ?? []);
  return parts.some(({ type }) => type !== 'text') ? parts : toText(value);
}

/** The failure that a result's text describes. */
export function failureIn({ content }: ToolMessage): ToolCallError {
  const text = textOf(content);
  const message = text.startsWith(THROWN_PREFIX) ? text.slice(THROWN_PREFIX.length) : readMastraError(text);
  return { kind: 'failed', message: (message ?? text) || 'The tool failed.' };
}

/** Whether a server's result is its framework's report of an error. A registration's `isError` replaces this rule. */
export function isErrorReport({ content, error }: ToolMessage): boolean {
  const text = textOf(content);
  return error === '' || text.startsWith(THROWN_PREFIX) || readMastraError(text) !== undefined;
}

/** Why a call with this result certainly did not succeed. The content of a browser's result is never interpreted. */
export function errorOf(result: ToolMessage, madeByBrowser: boolean): ToolCallError | undefined {
  const { content, error } = result;
  if (error?.startsWith(CANCELLED)) return cancellationError(error.slice(CANCELLED.length));
  if (error === ERROR_STATUS) return failureIn(result);
  if (error) return { kind: 'failed', message: error };
  return madeByBrowser ? undefined : readFillerResult(textOf(content));
}

/** Many servers leave out `error` and `encryptedValue` when they repeat a result. Both are kept. */
export function keepError(before: ToolMessage | undefined, result: ToolMessage): ToolMessage {
  if (!before || !deepEqual(before.content, result.content)) return result;
  const echo = defined({ error: before.error, encryptedValue: before.encryptedValue, ...result });
  // LangGraph keeps only that there was an error, which would turn a cancellation into a failure.
  return before.error && result.error === ERROR_STATUS ? { ...echo, error: before.error } : echo;
}

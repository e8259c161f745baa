// What is particular to the CopilotKit runtime, apart from its routes, which are in `transports/runtime.ts`.
import type { Problem } from '../../protocol/problems.js';
import { readObject } from '../../protocol/read-fields.js';
import { type JsonObject, nonEmpty, tryParse } from '../../util/json.js';
import type { ToolCallError } from '../props.js';

/** The result that some agents give for a tool that the browser is to run. */
export const PLACEHOLDER_RESULT = 'Forwarded to client';

/** The runtime's made-up results are short, so a long text need not be parsed. */
const MAX_FILLER_LENGTH = 10_000;

/** The error that a result stands for, if the runtime made it up for a call whose run ended early. */
export function readFillerResult(text: string): ToolCallError | undefined {
  const mayBeFiller = text.length < MAX_FILLER_LENGTH && text.includes('"reason"');
  const { status, reason, message } = readObject(mayBeFiller && tryParse(text)) ?? {};
  if (status === 'stopped' && reason === 'stop_requested') {
    return { kind: 'cancelled', message: 'The run was stopped.', reason: 'stopped' };
  }
  if (status === 'error' && reason === 'missing_terminal_event') {
    return { kind: 'failed', message: nonEmpty(message) ?? 'The run did not finish.' };
  }
  return undefined;
}

/** The runtime's own agent reports a tool that threw as text that starts like this. So does LangGraph. */
export const THROWN_PREFIX = 'Error: ';

/** The MCP middleware marks a failed call in the metadata of its result. The `error` may be the empty string. */
export const readMcpError = (metadata: unknown): unknown =>
  readObject(readObject(metadata)?.['ag-ui:tool-result'])?.error;

/** Whether a run was turned away unread, because its thread was busy. */
export const isThreadBusy = ({ cause }: Problem): boolean =>
  readObject(cause)?.code === 'THREAD_ALREADY_RUNNING';

/**
 * The forwarded props that name the messages which an edit removed. The runtime replays every run that it ever
 * saw, with its forwarded props, so these tell a later replay which messages to leave out.
 */
export const droppedMessageProps = (ids: readonly string[]): JsonObject =>
  ids.length ? { droppedMessageIds: ids } : {};

export function readDroppedMessageIds(forwardedProps: unknown): unknown[] {
  const ids = readObject(forwardedProps)?.droppedMessageIds;
  return Array.isArray(ids) ? ids : [];
}

/** The forwarded props of a Retry. They tell a later replay to leave out the text that this run replaced. */
export const RETRY_PROPS = { replacesCutOffText: true };

export const replacesCutOffText = (forwardedProps: unknown): boolean =>
  readObject(forwardedProps)?.replacesCutOffText === true;

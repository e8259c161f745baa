// What is particular to the CopilotKit runtime, apart from its routes, which are in `transports/runtime.ts`.
import type { Problem } from '../../protocol/problems.js';
import { readObject } from '../../protocol/read-fields.js';
import { isObject, type JsonObject, tryParse } from '../../util/json.js';

/** The result that some agents give for a tool that the browser is to run. */
export const PLACEHOLDER_RESULT = 'Forwarded to client';

/** Whether a tool result is the one that the runtime makes up for a call that was stopped. */
export function isStopResult(text: string): boolean {
  const report = text.includes('"stopped"') && tryParse(text);
  if (!isObject(report) || report.status !== 'stopped') return false;
  // A tool may well report that some machine is "stopped". The runtime's result has a reason, or nothing else.
  return 'reason' in report || Object.keys(report).length === 1;
}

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

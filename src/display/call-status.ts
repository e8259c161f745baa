// How a call or a group stands, in the one word that its line shows.
import type { ToolCallError } from '../core/props.js';
import type { GroupPart, ToolCallPart } from '../core/view-model/types.js';

/** The label of each status. */
export const STATUS_LABELS = {
  preparing: 'toolPreparing',
  running: 'toolRunning',
  waiting: 'toolWaiting',
  complete: 'toolComplete',
  failed: 'toolFailed',
  cancelled: 'toolCancelled',
  declined: 'declined',
  expired: 'toolExpired',
  unknownOutcome: 'toolOutcomeUnknown',
} as const;

export type LineStatus = keyof typeof STATUS_LABELS;

function statusOfError({ kind, reason }: ToolCallError): LineStatus {
  if (kind === 'failed') return 'failed';
  if (reason === 'declined' || reason === 'expired') return reason;
  return reason === 'unknown-outcome' ? 'unknownOutcome' : 'cancelled';
}

export function statusOfCall({ status, error, waiting }: ToolCallPart): LineStatus {
  if (error) return statusOfError(error);
  if (status === 'complete') return 'complete';
  if (waiting) return 'waiting';
  return status === 'inProgress' ? 'preparing' : 'running';
}

export function statusOfGroup({ kind, status, error, calls }: GroupPart): LineStatus {
  if (error) return statusOfError(error);
  if (kind === 'subagent' || status !== 'complete') return status;
  // The line counts the calls that did not succeed. Its icon claims a success only if there are none.
  return calls.some((call) => call.error) ? 'cancelled' : 'complete';
}

// What the model is told when a call is cancelled. A card's `error.reason` is read back from these words, because
// they are all that a replay or a host's own copy of the messages keeps.
import type { ToolCallError } from '../props.js';

export const DECLINED = 'The user declined this call.';
export const STOPPED_BY_USER = 'The user stopped the run.';
export const STOPPED = 'The run was stopped.';
export const EXPIRED = 'The request expired before its answer was sent.';
export const CLOSED = 'The conversation was closed.';
export const UNKNOWN_OUTCOME =
  'The tool was started, but its page was closed before it finished. Its outcome is unknown.';

const REASONS: [opening: string, reason: ToolCallError['reason']][] = [
  [DECLINED, 'declined'],
  [STOPPED_BY_USER, 'stopped'],
  [STOPPED, 'stopped'],
  [EXPIRED, 'expired'],
  [UNKNOWN_OUTCOME, 'unknown-outcome'],
];

const THEIR_REASON = `${DECLINED} Their reason: `;

export const declinedMessage = (reason: string | undefined): string =>
  reason ? THEIR_REASON + reason : DECLINED;

export function cancellationError(message: string): ToolCallError {
  const reason = REASONS.find(([opening]) => message.startsWith(opening))?.[1];
  return reason ? { kind: 'cancelled', message, reason } : { kind: 'cancelled', message };
}

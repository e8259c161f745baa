import type { ChatStatus } from '../core/props.js';

/**
 * The label that a screen reader is to speak when the status changes, if any. Restored history is silent, and a
 * failure has its own alert.
 */
export function announcementOf(
  before: ChatStatus,
  status: ChatStatus,
  hasFailed: boolean,
): 'replyStarted' | 'replyFinished' | 'approvalNeeded' | undefined {
  if (status === 'running') return 'replyStarted';
  if (before !== 'running' || status === 'connecting' || hasFailed) return undefined;
  return status === 'waiting' ? 'approvalNeeded' : 'replyFinished';
}

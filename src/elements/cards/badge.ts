import type { ToolCallError } from '../../core/props.js';
import type { ToolCallPart } from '../../core/view-model/types.js';
import { icons } from '../shared/icons.js';
import type { CardLabels } from './labels.js';

/** How the line of a card or a group shows its state. */
export interface Badge {
  className?: string;
  icon: string;
  label: keyof CardLabels;
}

export const badges = {
  preparing: { className: 'busy', icon: icons.ring, label: 'toolPreparing' },
  running: { className: 'busy', icon: icons.ring, label: 'toolRunning' },
  waiting: { icon: icons.wait, label: 'toolWaiting' },
  complete: { icon: icons.check, label: 'toolComplete' },
  failed: { className: 'failed', icon: icons.warning, label: 'toolFailed' },
  cancelled: { icon: icons.close, label: 'toolCancelled' },
  declined: { icon: icons.close, label: 'declined' },
  expired: { icon: icons.wait, label: 'toolExpired' },
  unknownOutcome: { icon: icons.warning, label: 'toolOutcomeUnknown' },
} satisfies Record<string, Badge>;

export function badgeOfError({ kind, reason }: ToolCallError): Badge {
  if (kind === 'failed') return badges.failed;
  if (reason === 'declined' || reason === 'expired') return badges[reason];
  return reason === 'unknown-outcome' ? badges.unknownOutcome : badges.cancelled;
}

export function badgeOfCall({ status, error, waiting }: ToolCallPart): Badge {
  if (error) return badgeOfError(error);
  if (status === 'complete') return badges.complete;
  if (waiting) return badges.waiting;
  return status === 'inProgress' ? badges.preparing : badges.running;
}

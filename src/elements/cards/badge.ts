import type { LineStatus } from '../../display/call-status.js';
import { icons } from '../shared/icons.js';

/** How the line of a card or a group shows its state. */
export interface Badge {
  className?: string;
  icon: string;
}

export const badges: Record<LineStatus, Badge> = {
  preparing: { className: 'busy', icon: icons.ring },
  running: { className: 'busy', icon: icons.ring },
  waiting: { icon: icons.wait },
  complete: { icon: icons.check },
  failed: { className: 'failed', icon: icons.warning },
  cancelled: { icon: icons.close },
  declined: { icon: icons.close },
  expired: { icon: icons.wait },
  unknownOutcome: { icon: icons.warning },
};

import { formatLabel } from '../../locales/format.js';
import type { Problem } from '../../protocol/problems.js';
import type { ChatLabels } from '../labels.js';

/** The units for a wait, each with its length in seconds. A unit is used from two of it upwards. */
const UNITS = [
  ['hour', 3600],
  ['minute', 60],
] as const;

/** How many seconds are left until a server takes another request. */
export const secondsToWait = (failure: Problem | undefined): number =>
  Math.max(0, Math.ceil(((failure?.retryAt ?? 0) - Date.now()) / 1000));

/** The sentence that says when to try again, or `''` if there is no need to wait. */
export function describeWait(failure: Problem, labels: ChatLabels): string {
  const seconds = secondsToWait(failure);
  if (!seconds) return '';
  const [unit, length] = UNITS.find(([, each]) => seconds >= 2 * each) ?? ['second', 1];
  const when = new Intl.RelativeTimeFormat(labels.locale ?? 'en').format(Math.ceil(seconds / length), unit);
  return formatLabel(labels, 'retryWhen', { when });
}

import { html, nothing } from 'lit';
import type { RunStep } from '../../protocol/types.js';
import { type Badge, badges } from '../cards/badge.js';
import type { ChatLabels } from '../labels.js';
import { icon } from '../shared/icons.js';

/** How many of the steps that are over stay in the list. */
const MAX_PAST_STEPS = 3;

const BADGES: Record<RunStep['status'], Badge> = {
  running: badges.running,
  complete: badges.complete,
  interrupted: badges.cancelled,
};

/** The steps that are running, among the last few that are over. */
export function renderSteps(steps: readonly RunStep[], labels: ChatLabels): unknown {
  if (!steps.length) return nothing;
  const past = steps.filter(({ status }) => status !== 'running').slice(-MAX_PAST_STEPS);
  const shown = steps.filter((step) => step.status === 'running' || past.includes(step));
  const renderStep = ({ name, status }: RunStep): unknown => {
    const badge = BADGES[status] ?? badges.cancelled;
    return html`<li class=${badge.className ?? ''} aria-current=${status === 'running' ? 'step' : 'false'}>
      ${icon(badge.icon)}<span class="name" dir="auto">${name}</span>
    </li>`;
  };
  return html`<ol class="steps" part="steps" aria-label=${labels.steps}>
    ${shown.map(renderStep)}
  </ol>`;
}

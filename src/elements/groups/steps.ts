// The steps of a run, which load when a chat with `show-steps` first has one.
import { css, html } from 'lit';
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

export const styles = css`
  .steps {
    margin: 0.75em 0 0;
    padding: 0;
    color: var(--_muted);
    list-style: none;
  }
  .steps li {
    display: flex;
    align-items: center;
    gap: 0.5em;
    padding-block: 0.1em;
  }
  .steps li:not(.busy) .name {
    color: inherit;
  }
  /* A step that is running already shows that the agent is working. */
  .steps:has(.busy) + .working {
    display: none;
  }
`;

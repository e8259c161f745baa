// The steps of a run, which load when a chat with `show-steps` first has one.
import { css, html } from 'lit';
import { shownSteps, statusOfStep } from '../../display/steps.js';
import type { RunStep } from '../../protocol/types.js';
import { badges } from '../cards/badge.js';
import type { ChatLabels } from '../labels.js';
import { icon } from '../shared/icons.js';

export function renderSteps(steps: readonly RunStep[], labels: ChatLabels): unknown {
  const renderStep = (step: RunStep): unknown => {
    const { name, status } = step;
    const badge = badges[statusOfStep(step)];
    return html`<li class=${badge.className ?? ''} aria-current=${status === 'running' ? 'step' : 'false'}>
      ${icon(badge.icon)}<span class="name" dir="auto">${name}</span>
    </li>`;
  };
  return html`<ol class="steps" part="steps" aria-label=${labels.steps}>
    ${shownSteps(steps).map(renderStep)}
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

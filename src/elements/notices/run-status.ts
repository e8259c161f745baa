import { html, nothing } from 'lit';
import type { Conversation } from '../../headless/conversation.js';
import { describeProblem } from '../../locales/problems.js';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { icon, icons } from '../shared/icons.js';

interface RunCommands {
  retry(): void;
  resume(): void;
}

/** What follows the last turn: the sign that the agent is working, why its run failed, or that it has paused. */
export function renderRunStatus(
  { status, failure, paused }: Pick<Conversation, 'status' | 'failure' | 'paused'>,
  labels: ChatLabels,
  { retry, resume }: RunCommands,
): unknown {
  if (status === 'running' || status === 'connecting') return html`<div class="working"></div>`;
  if (failure) {
    return html`<div class="notice error" part="notice">
      ${icon(icons.warning)}
      <p role="alert">
        <strong>${labels.error}</strong> <span dir="auto">${describeProblem(failure, labels)}</span>
      </p>
      ${textButton(labels.retry, retry)}
    </div>`;
  }
  if (paused) {
    return html`<div class="notice" part="notice">
      ${icon(icons.wait)}
      <p role="alert">${labels.paused}</p>
      ${textButton(labels.continue, resume)}
    </div>`;
  }
  return nothing;
}

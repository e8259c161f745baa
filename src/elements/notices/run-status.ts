import { html, nothing, type TemplateResult } from 'lit';
import type { Conversation } from '../../headless/conversation.js';
import { describeProblem } from '../../locales/problems.js';
import type { Problem } from '../../protocol/problems.js';
import type { ChatLabels } from '../labels.js';
import { textButton } from '../shared/buttons.js';
import { icon, icons } from '../shared/icons.js';
import { describeWait } from './retry-wait.js';

interface RunCommands {
  retry(): void;
  resume(): void;
  stop(): void;
}

type RunStatus = Pick<Conversation, 'status' | 'connection' | 'failure' | 'paused' | 'stopped'>;

const renderNotice = (iconPath: string, text: string, button: TemplateResult): TemplateResult =>
  html`<div class="notice" part="notice">
    ${icon(iconPath)}
    <p role="alert">${text}</p>
    ${button}
  </div>`;

function renderFailure(failure: Problem, labels: ChatLabels, retry: () => void): TemplateResult {
  const wait = describeWait(failure, labels);
  // The countdown is not live, or a screen reader would read the alert again every second.
  return html`<div class="notice error" part="notice">
    ${icon(icons.warning)}
    <p role="alert">
      <strong>${labels.error}</strong> <span dir="auto">${describeProblem(failure, labels)}</span>
      ${wait ? html`<span aria-live="off">${wait}</span>` : nothing}
    </p>
    ${textButton(labels.retry, retry)}
  </div>`;
}

/** What follows the last turn: the sign that the agent is working, or why it is not and what a person can do. */
export function renderRunStatus(
  { status, connection, failure, paused, stopped }: RunStatus,
  labels: ChatLabels,
  { retry, resume, stop }: RunCommands,
): unknown {
  if (connection !== 'ok') {
    const text = connection === 'silent' ? labels.stillWaiting : labels.reconnecting;
    return renderNotice(icons.wait, text, textButton(labels.stop, stop));
  }
  if (status === 'running' || status === 'connecting') {
    return html`<div class="working" part="working"><span></span><span></span><span></span></div>`;
  }
  if (failure) return renderFailure(failure, labels, retry);
  if (paused) return renderNotice(icons.wait, labels.paused, textButton(labels.continue, resume));
  return stopped ? html`<div class="ask-again">${textButton(labels.retry, retry)}</div>` : nothing;
}

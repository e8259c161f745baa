import { html, noChange, nothing, type TemplateResult } from 'lit';
import type { ActivityPart, ToolCallPart } from '../../core/view-model/types.js';
import { isObject, tryParse } from '../../util/json.js';
import { icon, icons } from '../shared/icons.js';
import type { CardLabels } from './labels.js';

/** Longer arguments are shown only once complete, and unformatted. Formatting them on every paint is quadratic. */
const MAX_LIVE_ARGUMENTS = 4000;

/** How a card's first line shows its state. */
interface Badge {
  className?: string;
  icon: string;
  text: string;
}

const formatJson = (value: unknown): string => JSON.stringify(value, null, 2);

function badgeOf({ status, error, waiting }: ToolCallPart, labels: CardLabels): Badge {
  if (error?.kind === 'failed') return { className: 'failed', icon: icons.warning, text: labels.toolFailed };
  if (error?.reason === 'declined') return { icon: icons.close, text: labels.declined };
  if (error?.reason === 'expired') return { icon: icons.wait, text: labels.toolExpired };
  if (error?.reason === 'unknown-outcome') return { icon: icons.warning, text: labels.toolOutcomeUnknown };
  if (error) return { icon: icons.close, text: labels.toolCancelled };
  if (status === 'complete') return { icon: icons.check, text: labels.toolComplete };
  if (waiting) return { icon: icons.wait, text: labels.toolWaiting };
  const text = status === 'inProgress' ? labels.toolPreparing : labels.toolRunning;
  return { className: 'busy', icon: icons.ring, text };
}

function argumentsOf({ status, argumentsText, parameters }: ToolCallPart): string | typeof noChange {
  const isStreaming = status === 'inProgress';
  if (argumentsText.length > MAX_LIVE_ARGUMENTS) return isStreaming ? noChange : argumentsText;
  const isMalformed = !isStreaming && argumentsText.trim() && !isObject(tryParse(argumentsText));
  return isMalformed ? argumentsText : formatJson(parameters);
}

const disclosure = (name: string, badge: Badge, body: unknown): TemplateResult =>
  html`<details class="card tool ${badge.className}" part="card">
    <summary>
      ${icon(badge.icon)}<code>${name}</code><small>${badge.text}</small>${icon(icons.chevron)}
    </summary>
    ${body}
  </details>`;

const section = (label: string, text: unknown): TemplateResult =>
  html`<small>${label}</small>
    <pre tabindex="0">${text}</pre>`;

/** The card of a call that has no renderer, or whose renderer has failed. */
export function toolCard(call: ToolCallPart, labels: CardLabels): TemplateResult {
  const { name, error, result } = call;
  const body = [
    section(labels.toolArguments, argumentsOf(call)),
    result && !error ? section(labels.toolResult, result) : nothing,
  ];
  const reason =
    error?.kind === 'failed' ? html`<small class="reason" dir="auto">${error.message}</small>` : nothing;
  return html`${disclosure(name, badgeOf(call, labels), body)}${reason}`;
}

/** The card of an activity whose renderer has failed. */
export function failedActivityCard({ activityType, content }: ActivityPart): TemplateResult {
  const badge = { className: 'failed', icon: icons.warning, text: '' };
  return disclosure(activityType, badge, section('', formatJson(content)));
}

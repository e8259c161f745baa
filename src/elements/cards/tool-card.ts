import { css, html, noChange, nothing, type TemplateResult } from 'lit';
import type { AnyCallProps } from '../../core/props.js';
import type { Activity } from '../../core/thread/entries.js';
import type { ToolCall } from '../../core/thread/tool-call.js';
import type { ChatLabels } from '../labels.js';
import { icon, icons } from '../shared/controls.js';
import { codeStyles } from './code-styles.js';
import { type AllLabels, withPartLabels } from '../chat/part-labels.js';

export const styles = css`
  ${codeStyles}
  .tool summary {
    padding: 0.55em 0.8em;
    color: var(--_muted);
  }
  .tool code {
    overflow: hidden;
    color: var(--_text);
    font: 0.875em var(--_mono);
    text-overflow: ellipsis;
  }
  .tool summary small {
    flex: none;
    margin-inline-start: auto;
  }
  .tool > small {
    margin: 0 0.95em 0.2em;
  }
  .reason {
    margin: 0.3em 0.95em 0;
  }
  .reason,
  .failed svg:first-child {
    color: var(--_danger);
  }
  /* A call that is over in a moment never shows its spinner. */
  .busy svg:first-child {
    animation:
      wait 0.3s,
      spin 0.9s 0.3s linear infinite;
  }
  @keyframes wait {
    from,
    to {
      opacity: 0;
    }
  }
  @keyframes spin {
    to {
      rotate: 1turn;
    }
  }
`;

/** Longer arguments are shown once they are whole, as they came: laying them out on every paint is quadratic. */
const MAX_LIVE_ARGUMENTS = 4000;

const pretty = (value: unknown): string => JSON.stringify(value, null, 2);

function stateOf(
  call: ToolCall,
  { status, error }: AnyCallProps,
  labels: AllLabels,
): [string, string, string] {
  if (error?.kind === 'failed') return ['failed', icons.warning, labels.toolFailed];
  if (error) return ['', icons.close, labels.toolCancelled];
  if (status === 'complete') return ['', icons.check, labels.toolComplete];
  if (call.phase === 'asking' || call.phase === 'interrupted' || call.phase === 'queued')
    return ['', icons.wait, labels.toolWaiting];
  return ['busy', icons.ring, status === 'inProgress' ? labels.toolPreparing : labels.toolRunning];
}

function argumentsOf(call: ToolCall, { parameters }: AnyCallProps): unknown {
  const streaming = call.phase === 'streaming';
  if (call.arguments.length > MAX_LIVE_ARGUMENTS) return streaming ? noChange : call.arguments;
  return !streaming && call.parsed.error ? call.arguments : pretty(parameters);
}

const fold = (state: string, path: string, name: string, note: string, body: unknown): TemplateResult =>
  html`<details class="card tool ${state}" part="card">
    <summary>${icon(path)}<code>${name}</code><small>${note}</small>${icon(icons.chevron)}</summary>
    ${body}
  </details>`;

const block = (label: string, text: unknown): TemplateResult =>
  html`<small>${label}</small>
    <pre tabindex="0">${text}</pre>`;

/** The card of a call that has no renderer, or whose renderer has failed. */
export function toolCard(call: ToolCall, props: AnyCallProps, chatLabels: ChatLabels): TemplateResult {
  const labels = withPartLabels(chatLabels);
  const [state, path, note] = stateOf(call, props, labels);
  const { error, result } = props;
  return html`${fold(state, path, call.name, note, [
    block(labels.toolArguments, argumentsOf(call, props)),
    result && !error ? block(labels.toolResult, result) : nothing,
  ])}${error?.kind === 'failed' ? html`<small class="reason" dir="auto">${error.message}</small>` : nothing}`;
}

/** Stands in for an activity's renderer that has failed. */
export const activityCard = ({ activityType, content }: Activity): TemplateResult =>
  fold('failed', icons.warning, activityType, '', block('', pretty(content)));

import { html, noChange, nothing, type TemplateResult } from 'lit';
import type { ActivityPart, ToolCallPart } from '../../core/view-model/types.js';
import { isObject, toText, tryParse } from '../../util/json.js';
import { importAttachments } from '../attachments/load.js';
import type { Settings } from '../settings.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { icon, icons } from '../shared/icons.js';
import { badgeOfCall } from './badge.js';
import { formatJson, indentJson, PagedText } from './paged-text.js';
import { MAX_LIVE_ARGUMENTS, previewOf } from './preview.js';

const MAX_REASON_LENGTH = 300;

function argumentsOf({ status, argumentsText, parameters }: ToolCallPart): string {
  if (argumentsText.length > MAX_LIVE_ARGUMENTS) return indentJson(argumentsText);
  const isMalformed = status !== 'inProgress' && argumentsText.trim() && !isObject(tryParse(argumentsText));
  return isMalformed ? argumentsText : formatJson(parameters);
}

/** A handler may report any value, even one that has no JSON. */
function progressOf({ progress }: ToolCallPart): string {
  try {
    return toText(progress);
  } catch {
    return String(progress);
  }
}

/** A call's title, or else its name in the font of code. */
export const callName = ({ title, name }: Pick<ToolCallPart, 'title' | 'name'>): TemplateResult =>
  title ? html`<span class="name" dir="auto">${title}</span>` : html`<code class="name">${name}</code>`;

/** The card of a call that has no renderer, or whose renderer has failed. */
export class ToolCard {
  readonly #features: FeatureLoader;
  readonly #redraw: () => void;
  readonly #arguments: PagedText;
  readonly #result: PagedText;
  #wasOpened = false;

  constructor(features: FeatureLoader, redraw: () => void) {
    this.#features = features;
    this.#redraw = redraw;
    this.#arguments = new PagedText(redraw);
    this.#result = new PagedText(redraw);
  }

  render(call: ToolCallPart, settings: Settings): TemplateResult {
    const { labels } = settings;
    const badge = badgeOfCall(call);
    const message = call.error?.kind === 'failed' ? call.error.message : '';
    const isCut = message.length > MAX_REASON_LENGTH;
    const reason = isCut ? `${message.slice(0, MAX_REASON_LENGTH)}…` : message;
    const isStreamingLong = call.status === 'inProgress' && call.argumentsText.length > MAX_LIVE_ARGUMENTS;
    // The card shows an error in place of the result. One that is too long for its line is shown in full inside.
    const result = call.error ? isCut && message : call.result;
    return html`<details class="card tool ${badge.className}" part="card" @toggle=${this.#onToggle}>
        <summary class="line">
          ${icon(badge.icon)}${callName(call)}<small class="state">${labels[badge.label]}</small>
          <span class="preview" dir="auto">${previewOf(call) ?? noChange}</span>${icon(icons.chevron)}
        </summary>
        <small>${labels.toolArguments}</small>
        ${isStreamingLong ? noChange : this.#arguments.render(argumentsOf(call), labels, this.#wasOpened)}
        ${this.#renderOutput(labels.toolResult, result, settings) ?? this.#renderOutput(labels.toolProgress, progressOf(call), settings)}
        ${this.#renderFiles(call, settings)}
      </details>
      ${reason ? html`<small class="reason" dir="auto">${reason}</small>` : nothing}`;
  }

  #renderOutput(label: string, text: string | false | undefined, { labels }: Settings): unknown {
    if (!text) return undefined;
    const isWorthFormatting = this.#wasOpened || text.length <= MAX_LIVE_ARGUMENTS;
    const formatted = isWorthFormatting ? indentJson(text) : text;
    return html`<small>${label}</small>${this.#result.render(formatted, labels, this.#wasOpened)}`;
  }

  #renderFiles({ content = [] }: ToolCallPart, settings: Settings): unknown {
    if (content.every(({ type }) => type === 'text')) return nothing;
    return this.#features.get(importAttachments, this.#redraw)?.renderFiles(content, settings);
  }

  readonly #onToggle = (): void => {
    this.#wasOpened = true;
    this.#redraw();
  };
}

/** The card of an activity whose renderer has failed. */
export function failedActivityCard({ activityType, content }: ActivityPart): TemplateResult {
  return html`<details class="card tool failed" part="card">
    <summary class="line">
      ${icon(icons.warning)}${callName({ name: activityType })}<span class="preview"></span
      >${icon(icons.chevron)}
    </summary>
    <pre tabindex="0">${formatJson(content)}</pre>
  </details>`;
}

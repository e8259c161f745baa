import { html, noChange, nothing, type TemplateResult } from 'lit';
import type { ActivityPart, ToolCallPart } from '../../core/view-model/types.js';
import { STATUS_LABELS, statusOfCall } from '../../display/call-status.js';
import { previewOf } from '../../display/preview.js';
import type { Settings } from '../settings.js';
import type { FeatureLoader } from '../shared/feature-loader.js';
import { icon, icons } from '../shared/icons.js';
import { badges } from './badge.js';
import type { CardBody } from './card-body.js';

const MAX_REASON_LENGTH = 300;

const importCardBody = () => import('./card-body.js');

/** A call's title, or else its name in the font of code. */
export const callName = ({ title, name }: Pick<ToolCallPart, 'title' | 'name'>): TemplateResult =>
  title
    ? html`<span class="name" dir="auto">${title}</span>`
    : html`<code class="name" dir="auto">${name}</code>`;

/** The card of a call that has no renderer, or whose renderer has failed. */
export class ToolCard {
  readonly #features: FeatureLoader;
  readonly #redraw: () => void;
  #body?: CardBody;
  #wasOpened = false;

  constructor(features: FeatureLoader, redraw: () => void) {
    this.#features = features;
    this.#redraw = redraw;
  }

  render(call: ToolCallPart, settings: Settings): TemplateResult {
    const status = statusOfCall(call);
    const badge = badges[status];
    const message = call.error?.kind === 'failed' ? call.error.message : '';
    const isCut = message.length > MAX_REASON_LENGTH;
    const reason = isCut ? `${message.slice(0, MAX_REASON_LENGTH)}…` : message;
    // The card shows an error in place of the result. One that is too long for its line is shown in full inside.
    const fullError = isCut ? message : undefined;
    const result = call.error ? fullError : call.result;
    return html`<details class="card tool ${badge.className}" part="card" @toggle=${this.#onToggle}>
        <summary class="line">
          ${icon(badge.icon)}${callName(call)}<small class="state"
            >${settings.labels[STATUS_LABELS[status]]}</small
          >
          <span class="preview" dir="auto">${previewOf(call) ?? noChange}</span>${icon(icons.chevron)}
        </summary>
        ${this.#wasOpened ? this.#loadBody()?.render(call, result, settings) : nothing}
      </details>
      ${reason ? html`<small class="reason" dir="auto">${reason}</small>` : nothing}`;
  }

  #loadBody(): CardBody | undefined {
    const feature = this.#features.get(importCardBody, this.#redraw);
    if (feature) this.#body ??= new feature.CardBody(this.#features, this.#redraw);
    return this.#body;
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
    <pre tabindex="0">${JSON.stringify(content, null, 2)}</pre>
  </details>`;
}

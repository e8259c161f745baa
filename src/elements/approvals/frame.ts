// The pieces that the cards of approvals and interrupts share.
import { html, nothing, type TemplateResult } from 'lit';
import { humanize } from '../../core/forms/fields.js';
import { toReadable } from '../../display/call-details.js';
import { isObject, toText } from '../../util/json.js';
import { icon } from '../shared/icons.js';

/** Deeper values are shown as JSON, because each level of a list is narrower than the last. */
const MAX_DEPTH = 3;

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** A value in full. Nothing is cut off, since a person may be about to approve it. */
function readable(value: unknown, depth: number): unknown {
  const isEmpty = value === '' || (!isPlain(value) && !Object.keys(value as object).length);
  if (isEmpty) return JSON.stringify(value);
  if (isPlain(value)) return html`<span dir="auto" .textContent=${toText(value)}></span>`;
  if (depth >= MAX_DEPTH) return html`<code .textContent=${JSON.stringify(value, null, 2)}></code>`;
  if (Array.isArray(value)) {
    if (value.length === 1) return readable(value[0], depth + 1);
    return html`<ul>
      ${value.map((item) => html`<li>${readable(item, depth + 1)}</li>`)}
    </ul>`;
  }
  const row = ([key, item]: [string, unknown]): TemplateResult =>
    html`<dt>${humanize(key)}</dt>
      <dd class=${isObject(item) ? 'wide' : ''}>${readable(item, depth + 1)}</dd>`;
  return html`<dl>${Object.entries(value as object).map(row)}</dl>`;
}

/** The arguments of a call, or whatever else a question is about. */
export function facts(value: unknown, label: string): unknown {
  if (value === undefined || (isObject(value) && !Object.keys(value).length)) return nothing;
  return html`<div class="facts" role="group" aria-label=${label} tabindex="0">
    ${readable(toReadable(value), 0)}
  </div>`;
}

export const heading = ({ name, title }: { name: string; title?: string }, status?: string): TemplateResult =>
  html`<header>
    ${title ? html`<strong dir="auto">${title}</strong>` : html`<code>${name}</code>`}
    ${status ? html`<small>${status}</small>` : nothing}
  </header>`;

export const paragraph = (text: string | undefined): unknown =>
  text ? html`<p dir="auto" .textContent=${text}></p>` : nothing;

export const outcomeLine = (path: string, text: string): TemplateResult =>
  html`<small class="outcome">${icon(path)}${text}</small>`;

/** It is no submit button, so Enter in a field does not press it. */
export const primaryButton = (label: string, onClick: () => void): TemplateResult =>
  html`<button type="button" class="button primary" @click=${onClick}>${label}</button>`;

export const quietButton = (label: string, onClick: () => void): TemplateResult =>
  html`<button type="button" class="quiet" @click=${onClick}>${label}</button>`;

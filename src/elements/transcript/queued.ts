import { html, type TemplateResult } from 'lit';
import type { QueuedMessage } from '../../core/view-model/types.js';
import { directionOf } from '../../markdown/parse/direction.js';
import type { ChatLabels } from '../labels.js';

/** A message that waits for its turn, or for its files. */
export const renderQueued = ({ text }: QueuedMessage, labels: ChatLabels, files: unknown): TemplateResult =>
  html`<div class="user queued">
    ${files}
    <div class="bubble" dir=${directionOf(text) ?? 'auto'} .textContent=${text}></div>
    <small>${labels.queued}</small>
  </div>`;

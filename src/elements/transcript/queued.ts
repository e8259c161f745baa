import { html, type TemplateResult } from 'lit';
import type { QueuedMessage } from '../../core/view-model/types.js';
import type { ChatLabels } from '../labels.js';

/** A message that waits for its turn. */
export const renderQueued = ({ text }: QueuedMessage, labels: ChatLabels): TemplateResult =>
  html`<div class="user queued">
    <div class="bubble" dir="auto" .textContent=${text || labels.attachment}></div>
    <small>${labels.queued}</small>
  </div>`;

import { html, nothing, type TemplateResult } from 'lit';
import { NoticeList } from '../../display/notice-list.js';
import type { ChatLabels } from '../labels.js';
import { iconButton } from '../shared/buttons.js';
import { icon, icons } from '../shared/icons.js';

/** Draws the errors that did not end a run, above the composer. */
export class Notices extends NoticeList {
  render(labels: ChatLabels): unknown {
    if (!this.messages.length) return nothing;
    const lines = this.messages.map((message) => html`<span dir="auto">${message}</span>`);
    return html`<div class="notice error" part="notice">
      ${icon(icons.warning)}
      <p role="alert">${lines}</p>
      ${iconButton(icons.close, labels.dismiss, () => this.clear())}
    </div>`;
  }
}

export const notSavingNotice = ({ deleted }: { deleted: boolean }, labels: ChatLabels): TemplateResult =>
  html`<small part="notice" role="alert">${deleted ? labels.threadDeleted : labels.notSaving}</small>`;

import { html, nothing, type TemplateResult } from 'lit';
import type { Upload } from '../../core/uploads/types.js';
import type { ChatLabels } from '../labels.js';
import { iconButton } from '../shared/buttons.js';
import { icon, icons } from '../shared/icons.js';
import { withName } from '../shared/labels.js';

/** A file that is not ready: with its progress, or with the cause and Retry if its upload failed. */
export function renderUpload(upload: Upload, labels: ChatLabels): TemplateResult {
  const { name, progress, error, retry, remove } = upload;
  const hasFailed = error !== undefined;
  return html`<li
    class="file ${hasFailed ? 'failed' : 'uploading'}"
    part="attachment upload"
    title=${hasFailed ? `${name}: ${error}` : name}
  >
    ${icon(hasFailed ? icons.warning : icons.ring)}
    <span dir="auto"
      >${name}${hasFailed ? html`<small class="cause" dir="auto">${error}</small>` : nothing}</span
    >
    ${
      hasFailed
        ? iconButton(icons.regenerate, withName(labels.retryUpload, name), retry)
        : html`<progress
            aria-label=${withName(labels.uploading, name)}
            value=${progress || nothing}
          ></progress>`
    }
    ${iconButton(icons.close, withName(labels.removeAttachment, name), remove)}
  </li>`;
}

import { fromBase64 } from '@exodus/bytes/base64.js';
import { html, type TemplateResult } from 'lit';
import mime from 'mime/lite';
import { webUrl } from '../../markdown/urls.js';
import type { ContentPart } from '../../protocol/types.js';
import { nonEmpty } from '../../util/json.js';
import type { Settings } from '../settings.js';
import { saveFile } from '../shared/save-file.js';
import { type MediaPart, preview } from './file-list.js';

const IMAGE_PX = 1024;

/** Invisible characters are left out, because they could disguise the extension. */
function nameOf({ source, metadata }: MediaPart, { labels }: Settings): string {
  const given = nonEmpty(metadata?.filename)?.replace(/[\p{C}/\\]/gu, '');
  const extension = mime.getExtension(source.mimeType ?? '');
  return given || [labels.attachment, extension].filter(Boolean).join('.');
}

/** The file's name, as a link to it or as a button that saves it. */
function renderName(file: MediaPart, settings: Settings): TemplateResult {
  const { type, value } = file.source;
  const name = nameOf(file, settings);
  if (type === 'data') {
    const save = (): void => saveFile(name, fromBase64(value) as Uint8Array<ArrayBuffer>);
    return html`<button type="button" dir="auto" @click=${save}>${name}</button>`;
  }
  const url = type === 'url' ? webUrl(value) : undefined;
  if (!url) return html`<span dir="auto">${name}</span>`;
  return html`<a href=${url.href} target="_blank" rel="noopener noreferrer">${name} · ${url.host}</a>`;
}

/** Files that the agent made. The person has no other copy, so an image is shown large and each can be saved. */
export function renderAgentFiles(parts: readonly ContentPart[], settings: Settings): TemplateResult {
  const renderFile = (file: MediaPart): TemplateResult =>
    html`<li class="file agent-file" part="attachment">
      ${preview(file, settings, IMAGE_PX)} ${renderName(file, settings)}
    </li>`;
  return html`<ul class="files">
    ${parts.filter((part) => part.type !== 'text').map(renderFile)}
  </ul>`;
}

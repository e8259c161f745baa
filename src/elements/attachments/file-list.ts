import { fromBase64 } from '@exodus/bytes/base64.js';
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { until } from 'lit/directives/until.js';
import type { Upload } from '../../core/uploads/types.js';
import { webUrl } from '../../markdown/urls.js';
import type { ContentPart } from '../../protocol/types.js';
import { nonEmpty } from '../../util/json.js';
import type { Settings } from '../settings.js';
import { iconButton } from '../shared/buttons.js';
import { create } from '../shared/dom.js';
import { icon, icons } from '../shared/icons.js';
import { withName } from '../shared/labels.js';
import { renderUpload } from './upload-list.js';

export type MediaPart = Exclude<ContentPart, { type: 'text' }>;

const FILE_ICON = 'M13 3H7q-2 0-2 2v14q0 2 2 2h10q2 0 2-2V9zv6h6';
const THUMBNAIL_PX = 320;

/** Draws on a canvas, because a strict CSP refuses a `data:` URL. A canvas also keeps only the pixels it shows. */
async function thumbnail(base64: string, size: number): Promise<HTMLCanvasElement> {
  const image = await createImageBitmap(new Blob([fromBase64(base64) as Uint8Array<ArrayBuffer>]));
  const canvas = create('canvas', '');
  const scale = Math.min(1, size / Math.min(image.width, image.height));
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.ariaHidden = 'true';
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  return canvas;
}

/** A file's picture, or an icon. `size` is the most pixels that the picture's shorter side keeps. */
export function preview({ type, source }: MediaPart, settings: Settings, size = THUMBNAIL_PX): unknown {
  const fileIcon = icon(FILE_ICON);
  if (type !== 'image' || source.type === 'file') return fileIcon;
  if (source.type === 'url') {
    return settings.mayLoad(source.value)
      ? html`<img alt="" referrerpolicy="no-referrer" src=${source.value} />`
      : fileIcon;
  }
  return guard([source.value], () => {
    const decoded = thumbnail(source.value, size).catch(() => fileIcon);
    return until(decoded, fileIcon);
  });
}

/** A list of the files among `parts`, and then of those that are not ready. With `onRemove`, each can be removed. */
export function renderFiles(
  parts: readonly ContentPart[],
  settings: Settings,
  onRemove?: (part: ContentPart) => void,
  uploads: readonly Upload[] = [],
): TemplateResult {
  const { labels } = settings;
  const renderFile = (part: MediaPart): TemplateResult => {
    const url = part.source.type === 'url' ? webUrl(part.source.value) : undefined;
    const filename = nonEmpty(part.metadata?.filename);
    // The host warns that a link leaves the site, so the page's own is not named.
    const host = url?.origin === location.origin ? undefined : url?.host;
    const name = [filename, host].filter(Boolean).join(' · ') || labels.attachment;
    const removeLabel = withName(labels.removeAttachment, name);
    return html`<li class="file" part="attachment" title=${name}>
      ${preview(part, settings)}
      ${
        url
          ? html`<a href=${url.href} target="_blank" rel="noopener noreferrer">${name}</a>`
          : html`<span dir="auto">${name}</span>`
      }
      ${onRemove ? iconButton(icons.close, removeLabel, () => onRemove(part)) : nothing}
    </li>`;
  };
  const files = parts.filter((part) => part.type !== 'text');
  return html`<ul class="files">
    ${repeat(files, (part) => part, renderFile)}
    ${repeat(
      uploads,
      ({ id }) => id,
      (upload) => renderUpload(upload, labels),
    )}
  </ul>`;
}

import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { css, html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { until } from 'lit/directives/until.js';
import { MAX_ATTACHMENT_BYTES } from '../../core/content.js';
import { webUrl } from '../../markdown/urls.js';
import { nonEmpty } from '../../util/json.js';
import type { ContentPart } from '../../protocol/types.js';
import type { ChatView } from '../chat/chat-view.js';
import { create, icon, iconButton, icons } from '../shared/controls.js';
import { withName, withPartLabels } from '../chat/part-labels.js';

type FilePart = Exclude<ContentPart, { type: 'text' }>;

const FILE_ICON = 'M13 3H7q-2 0-2 2v14q0 2 2 2h10q2 0 2-2V9zv6h6';
const PREVIEW_PX = 320;

export const styles = css`
  .files {
    display: flex;
    flex-wrap: wrap;
    gap: 0.4em;
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .composer .files {
    flex-basis: 100%;
    max-height: 8em;
    padding: 0.2em 0.2em 0.3em;
    overflow-y: auto;
  }
  .user .files {
    justify-content: end;
    margin-bottom: 0.4em;
  }
  .file {
    display: flex;
    align-items: center;
    gap: 0.5em;
    max-width: 16em;
    min-height: 3em;
    padding: 0.3em 0.6em;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    font-size: 0.875em;
  }
  .file > :is(span, a) {
    overflow: hidden;
    color: inherit;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .file > .icon {
    margin-inline-end: -0.3em;
  }
  .file > :is(canvas, img) {
    flex: none;
    width: 2.4em;
    height: 2.4em;
    margin-inline-start: -0.3em;
    border-radius: calc(var(--_radius) * 0.6);
    object-fit: cover;
  }
  .user .file:has(canvas, img) {
    flex-direction: column;
    gap: 0.2em;
    padding: 0.3em;
  }
  .user .file > :is(canvas, img) {
    width: 11em;
    height: 8em;
    margin: 0;
  }
  .user .file > :is(canvas, img) + * {
    max-width: 10.5em;
  }
`;

/** Matches a file as the `accept` of a file input does, which pasting and dropping do not go through. */
function accepts(accept: string, { name, type }: File): boolean {
  const patterns = accept
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const matches = (pattern: string): boolean =>
    pattern.startsWith('.')
      ? name.toLowerCase().endsWith(pattern)
      : [type, type.replace(/\/.*/, '/*'), '*/*', '*'].includes(pattern);
  return !patterns.length || patterns.some(matches);
}

async function read(file: File): Promise<FilePart> {
  const mimeType = file.type || 'application/octet-stream';
  const value = toBase64(new Uint8Array(await file.arrayBuffer()));
  const type = (['image', 'audio', 'video'] as const).find((kind) => mimeType.startsWith(`${kind}/`));
  return {
    type: type ?? 'document',
    source: { type: 'data', value, mimeType },
    metadata: { filename: file.name },
  };
}

/** Adds files to the draft. Each one that cannot be added is refused by name, and the rest still are. */
export async function attach(files: File[], accept: string, view: ChatView): Promise<void> {
  const { conversation } = view;
  const labels = withPartLabels(view.labels);
  for (const file of files) {
    const refuse = (label: string, cause?: unknown): void =>
      conversation.report('attachment-refused', withName(label, file.name), cause);
    if (!accepts(accept, file)) {
      refuse(labels.attachmentType);
    } else if (file.size > MAX_ATTACHMENT_BYTES) {
      refuse(labels.attachmentSize);
    } else {
      try {
        const part = await read(file);
        conversation.draft = {
          ...conversation.draft,
          attachments: [...conversation.draft.attachments, part],
        };
      } catch (error) {
        refuse(labels.attachmentUnreadable, error);
      }
    }
  }
}

/** A canvas rather than a `data:` URL, which a strict CSP refuses. It also keeps only the pixels that are shown. */
async function thumbnail(base64: string): Promise<HTMLCanvasElement> {
  const image = await createImageBitmap(new Blob([fromBase64(base64) as Uint8Array<ArrayBuffer>]));
  const canvas = create('canvas', '');
  const scale = Math.min(1, PREVIEW_PX / Math.min(image.width, image.height));
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  canvas.ariaHidden = 'true';
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  image.close();
  return canvas;
}

/** A node can be in one place only, so the composer and the transcript each have their own. */
const thumbnails = { draft: new WeakMap<FilePart, unknown>(), sent: new WeakMap<FilePart, unknown>() };

function preview(part: FilePart, view: ChatView, made: WeakMap<FilePart, unknown>): unknown {
  const { type, source } = part;
  const plain = icon(FILE_ICON);
  if (type !== 'image' || source.type === 'file') return plain;
  if (source.type === 'url')
    return view.settings.mayLoad(source.value)
      ? html`<img alt="" referrerpolicy="no-referrer" src=${source.value} />`
      : plain;
  if (!made.has(part))
    made.set(
      part,
      thumbnail(source.value).catch(() => plain),
    );
  return until(made.get(part), plain);
}

/** A list of files. With `remove`, each has a button for that. */
export function renderFiles(
  parts: readonly ContentPart[],
  view: ChatView,
  remove?: (part: ContentPart) => void,
): TemplateResult {
  const labels = withPartLabels(view.labels);
  const item = (part: FilePart): TemplateResult => {
    const url = part.source.type === 'url' ? webUrl(part.source.value) : undefined;
    const filename = nonEmpty(part.metadata?.filename);
    const name = [filename, url?.host].filter(Boolean).join(' · ') || labels.attachment;
    return html`<li class="file" part="attachment" title=${name}>
      ${preview(part, view, remove ? thumbnails.draft : thumbnails.sent)}
      ${
        url
          ? html`<a href=${url.href} target="_blank" rel="noopener noreferrer">${name}</a>`
          : html`<span dir="auto">${name}</span>`
      }
      ${remove ? iconButton(icons.close, withName(labels.removeAttachment, name), () => remove(part)) : nothing}
    </li>`;
  };
  const files = parts.filter((part) => part.type !== 'text');
  return html`<ul class="files">
    ${repeat(files, (part) => part, item)}
  </ul>`;
}

export function renderDraft(view: ChatView): TemplateResult {
  const { conversation } = view;
  return renderFiles(conversation.draft.attachments, view, (removed) => {
    const { draft } = conversation;
    conversation.draft = { ...draft, attachments: draft.attachments.filter((part) => part !== removed) };
  });
}

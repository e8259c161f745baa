import { toBase64 } from '@exodus/bytes/base64.js';
import { MAX_ATTACHMENT_BYTES } from '../../core/content.js';
import type { ContentPart } from '../../protocol/types.js';
import { withName } from '../shared/labels.js';
import type { AttachmentLabels } from './labels.js';

interface ReadOptions {
  /** The types that are allowed, written like the `accept` of a file input. */
  accept: string;
  labels: AttachmentLabels;
  onRead(part: ContentPart): void;
  onRefuse(message: string, cause?: unknown): void;
}

/** Applies `accept` as a file input does. Pasted and dropped files do not pass through one. */
function isAccepted({ name, type }: File, accept: string): boolean {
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

async function toContentPart(file: File): Promise<ContentPart> {
  const mimeType = file.type || 'application/octet-stream';
  const value = toBase64(new Uint8Array(await file.arrayBuffer()));
  const type = (['image', 'audio', 'video'] as const).find((kind) => mimeType.startsWith(`${kind}/`));
  return {
    type: type ?? 'document',
    source: { type: 'data', value, mimeType },
    metadata: { filename: file.name },
  };
}

/** Reads files into content parts, in order. A file that is refused does not stop the others. */
export async function readFiles(
  files: File[],
  { accept, labels, onRead, onRefuse }: ReadOptions,
): Promise<void> {
  for (const file of files) {
    if (!isAccepted(file, accept)) {
      onRefuse(withName(labels.attachmentType, file.name));
    } else if (file.size > MAX_ATTACHMENT_BYTES) {
      onRefuse(withName(labels.attachmentSize, file.name));
    } else {
      try {
        onRead(await toContentPart(file));
      } catch (error) {
        onRefuse(withName(labels.attachmentUnreadable, file.name), error);
      }
    }
  }
}

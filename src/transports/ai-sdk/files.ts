import { defined, nonEmpty, toText } from '../../util/json.js';
import type { ContentPart } from '../../protocol/types.js';
import type { Chunk, UIPart } from './types.js';

type MediaPart = Exclude<ContentPart, { type: 'text' }>;

const MEDIA_KINDS = ['image', 'audio', 'video'] as const;
const BASE64_URL = /^data:[^,]*;base64,/;
const UNKNOWN_TYPE = 'application/octet-stream';

/** A file of the SDK as an AG-UI content part. */
export function toMediaPart(file: Chunk): MediaPart {
  const url = toText(file.url);
  const mimeType = nonEmpty(file.mediaType) ?? UNKNOWN_TYPE;
  const type = MEDIA_KINDS.find((kind) => mimeType.startsWith(kind)) ?? 'document';
  const prefix = BASE64_URL.exec(url)?.[0];
  if (prefix) return { type, source: { type: 'data', value: url.slice(prefix.length), mimeType } };
  return { type, source: { type: 'url', value: url, mimeType } };
}

/** An AG-UI content part as a part of a UI message. */
export function toUIPart(part: ContentPart): UIPart {
  if (part.type === 'text') return { type: 'text', text: part.text };
  const { source, metadata } = part;
  const mediaType = source.mimeType ?? (part.type === 'document' ? UNKNOWN_TYPE : `${part.type}/*`);
  const provider = source.type === 'file' ? source.provider : undefined;
  return defined({
    type: 'file',
    mediaType,
    filename: nonEmpty(metadata?.filename),
    url: source.type === 'data' ? `data:${mediaType};base64,${source.value}` : source.value,
    providerReference: provider && { [provider]: source.value },
  });
}

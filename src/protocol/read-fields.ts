// Reads single fields of what a server sent. A field of the wrong type counts as absent.
import { defined, isObject, type JsonObject, nonEmpty } from '../util/json.js';
import type { ContentPart } from './types.js';

const MEDIA_TYPES = ['image', 'audio', 'video', 'document'];

export const readObject = (value: unknown): JsonObject | undefined => (isObject(value) ? value : undefined);

/** An id as a string. Some servers number their messages. */
export const readId = (id: unknown): string | undefined =>
  typeof id === 'number' ? String(id) : nonEmpty(id);

/** Whether a value is a content part of a later version of the protocol. */
export const isUnknownPart = (raw: unknown): raw is { type: string } =>
  isObject(raw) && typeof raw.type === 'string' && !['text', 'binary', ...MEDIA_TYPES].includes(raw.type);

/** Rewrites a `binary` part of AG-UI 0.x as a media part. */
function upgradeBinaryPart({ mimeType, data, url, id, filename }: JsonObject): JsonObject {
  let source = { type: 'file', value: id };
  if (data) source = { type: 'data', value: data };
  else if (url) source = { type: 'url', value: url };
  return {
    type: MEDIA_TYPES.find((type) => String(mimeType).startsWith(type)) ?? 'document',
    source: { ...source, mimeType },
    metadata: filename ? { filename } : undefined,
  };
}

/** A content part in its 1.0 form, or `undefined` if the value is not one. */
export function readPart(raw: unknown): ContentPart | undefined {
  if (!isObject(raw)) return undefined;
  if (raw.type === 'binary') return readPart(upgradeBinaryPart(raw));

  const common = defined({ id: nonEmpty(raw.id), metadata: raw.metadata ?? undefined });
  if (raw.type === 'text') {
    return typeof raw.text === 'string' ? { type: 'text', text: raw.text, ...common } : undefined;
  }

  const { type, value, mimeType, provider } = readObject(raw.source) ?? {};
  const source = defined({ type, value, mimeType: nonEmpty(mimeType), provider: nonEmpty(provider) });
  const isKnownSource = type === 'data' ? source.mimeType : type === 'url' || type === 'file';
  if (!MEDIA_TYPES.includes(raw.type as string) || !isKnownSource || typeof value !== 'string') {
    return undefined;
  }
  return { type: raw.type, source, ...common } as ContentPart;
}

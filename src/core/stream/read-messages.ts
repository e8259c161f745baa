import { newId } from '../../util/ids.js';
import { defined, isObject, type JsonObject, nonEmpty, toText } from '../../util/json.js';
import type { ContentPart, Message, WireToolCall } from '../../protocol/types.js';
import type { MessageContent } from '../props.js';
import type { Envelope } from '../thread/base-entry.js';
import { textOf } from '../thread/entries.js';

const MEDIA = ['image', 'audio', 'video', 'document'];

export const objectOr = (value: unknown): JsonObject | undefined => (isObject(value) ? value : undefined);

/** An id as a string. Some servers number their messages. */
export const readId = (id: unknown): string | undefined =>
  typeof id === 'number' ? String(id) : nonEmpty(id);

/** The optional fields that every message may have, each only if it is of the right type. */
export const readDetails = (raw: JsonObject): Omit<Envelope, 'id' | 'role'> =>
  defined({
    name: nonEmpty(raw.name),
    metadata: objectOr(raw.metadata),
    encryptedValue: nonEmpty(raw.encryptedValue),
    subagentRunId: nonEmpty(raw.subagentRunId),
  });

/** A content part in its 1.0 form, or `undefined` if it is none. */
export function readPart(raw: unknown): ContentPart | undefined {
  if (!isObject(raw)) return undefined;
  const common = defined({ id: nonEmpty(raw.id), metadata: raw.metadata ?? undefined });
  if (raw.type === 'text')
    return typeof raw.text === 'string' ? { type: 'text', text: raw.text, ...common } : undefined;
  if (raw.type === 'binary') {
    const { mimeType, data, url, id, filename } = raw; // The form of AG-UI 0.x.
    return readPart({
      type: MEDIA.find((type) => String(mimeType).startsWith(type)) ?? 'document',
      source: { type: data ? 'data' : url ? 'url' : 'file', value: data || url || id, mimeType },
      metadata: filename ? { filename } : undefined,
    });
  }
  const { type, value, mimeType, provider } = objectOr(raw.source) ?? {};
  const source = defined({ type, value, mimeType: nonEmpty(mimeType), provider: nonEmpty(provider) });
  const known = type === 'data' ? source.mimeType : type === 'url' || type === 'file';
  if (!MEDIA.includes(raw.type as string) || !known || typeof value !== 'string') return undefined;
  return { type: raw.type, source, ...common } as ContentPart;
}

/** Text or parts. Anything else is kept as its JSON, so that it can still be shown and sent. */
function readContent(raw: unknown): MessageContent {
  if (!Array.isArray(raw) || !raw.some(readPart)) return toText(raw ?? '');
  return raw.map((part) => readPart(part) ?? { type: 'text', text: toText(part) });
}

function readCall(raw: unknown, fallbackId: string): WireToolCall[] {
  if (!isObject(raw)) return [];
  const { name, arguments: text, args } = objectOr(raw.function) ?? raw;
  const { metadata, encryptedValue } = readDetails(raw);
  const call = { name: nonEmpty(name) ?? 'unknown', arguments: toText(text ?? args ?? '') };
  return [
    defined({ id: readId(raw.id) ?? fallbackId, type: 'function', function: call, metadata, encryptedValue }),
  ];
}

/** A message that passes the protocol's schema, or `undefined` if there is no telling what was meant. */
export function readMessage(raw: unknown): Message | undefined {
  if (!isObject(raw)) return undefined;
  const { role } = raw;
  const id = readId(raw.id) ?? newId();
  const base = { id, ...readDetails(raw) };
  if (role === 'activity') {
    return {
      ...base,
      role,
      activityType: nonEmpty(raw.activityType) ?? '',
      content: objectOr(raw.content) ?? {},
    };
  }
  const content = readContent(raw.content);
  switch (role) {
    case 'user':
      return { ...base, role, content };
    case 'system':
    case 'developer':
    case 'reasoning':
      return { ...base, role, content: textOf(content) };
    case 'assistant': {
      const calls = Array.isArray(raw.toolCalls)
        ? raw.toolCalls.flatMap((call, i) => readCall(call, `${id}-${i}`))
        : [];
      return defined({
        ...base,
        role,
        content: textOf(content),
        toolCalls: calls.length ? calls : undefined,
      });
    }
    case 'tool': {
      const toolCallId = readId(raw.toolCallId);
      const error = raw.error ? toText(raw.error) : undefined;
      return toolCallId ? defined({ ...base, role, toolCallId, content, error }) : undefined;
    }
  }
  return undefined;
}

/** Reads a list of messages, and calls `refuse` with the reason for each that has to be left out. */
export function readMessages(raw: unknown[], refuse: (reason: string) => void): Message[] {
  return raw.flatMap((item, i) => {
    const message = readMessage(item);
    if (!message) refuse(`Message ${i} has no known role, or is a tool result without a toolCallId.`);
    return message ?? [];
  });
}

import { isUnknownPart, readId, readObject, readPart } from '../../protocol/read-fields.js';
import type { Message, WireToolCall } from '../../protocol/types.js';
import { newId } from '../../util/ids.js';
import { defined, isObject, type JsonObject, nonEmpty, toText } from '../../util/json.js';
import { textOf } from '../content.js';
import { readMcpError } from '../dialects/copilot-runtime.js';
import type { MessageContent } from '../props.js';
import type { Envelope } from '../transcript/base-entry.js';

/** The optional fields that every message may have, each only if it is of the right type. */
export const readDetails = (raw: JsonObject): Omit<Envelope, 'id' | 'role'> =>
  defined({
    name: nonEmpty(raw.name),
    metadata: readObject(raw.metadata),
    encryptedValue: nonEmpty(raw.encryptedValue),
    subagentRunId: nonEmpty(raw.subagentRunId),
  });

/** Called with the type of each content part that is left out. */
type OnUnknownPart = (type: string) => void;

/**
 * Text or parts, without the parts of a type that this version of AG-UI does not have. Anything else is kept as
 * its JSON, so that it can still be shown and sent.
 */
function readContent({ role, content }: JsonObject, onUnknownPart?: OnUnknownPart): MessageContent {
  if (!Array.isArray(content)) return toText(content ?? '');
  // A tool's result may be any list of objects that have a `type`.
  const isParts = content.some(readPart) || (role !== 'tool' && content.some(isUnknownPart));
  if (!isParts) return toText(content);
  for (const part of content.filter(isUnknownPart)) onUnknownPart?.(part.type);
  return content
    .filter((part) => !isUnknownPart(part))
    .map((part) => readPart(part) ?? { type: 'text', text: toText(part) });
}

/** An empty string is kept, because it too marks a failure. */
const readError = (raw: unknown): string | undefined => (raw || raw === '' ? toText(raw) : undefined);

function readCall(raw: unknown, fallbackId: string): WireToolCall[] {
  if (!isObject(raw)) return [];
  const { name, arguments: text, args } = readObject(raw.function) ?? raw;
  const { metadata, encryptedValue } = readDetails(raw);
  const call = { name: nonEmpty(name) ?? 'unknown', arguments: toText(text ?? args ?? '') };
  return [
    defined({ id: readId(raw.id) ?? fallbackId, type: 'function', function: call, metadata, encryptedValue }),
  ];
}

/** A message that passes the protocol's schema, or `undefined` if there is no telling what was meant. */
export function readMessage(raw: unknown, onUnknownPart?: OnUnknownPart): Message | undefined {
  if (!isObject(raw)) return undefined;
  const { role } = raw;
  const id = readId(raw.id) ?? newId();
  const base = { id, ...readDetails(raw) };
  if (role === 'activity') {
    return {
      ...base,
      role,
      activityType: nonEmpty(raw.activityType) ?? '',
      content: readObject(raw.content) ?? {},
    };
  }
  const content = readContent(raw, onUnknownPart);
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
      const error = readError(raw.error ?? readMcpError(raw.metadata));
      return toolCallId ? defined({ ...base, role, toolCallId, content, error }) : undefined;
    }
  }
  return undefined;
}

/** Reads a list of messages, and calls `refuse` with the reason for each that has to be left out. */
export function readMessages(
  raw: unknown[],
  refuse: (reason: string) => void,
  onUnknownPart?: OnUnknownPart,
): Message[] {
  return raw.flatMap((item, i) => {
    const message = readMessage(item, onUnknownPart);
    if (!message) refuse(`Message ${i} has no known role, or is a tool result without a toolCallId.`);
    return message ?? [];
  });
}

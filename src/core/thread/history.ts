import { freeId } from '../../util/ids.js';
import { share } from '../../util/json.js';
import type { AssistantMessage, Message, ToolMessage, WireToolCall } from '../../protocol/types.js';
import type { Entry } from './entries.js';
import type { ToolCall } from './tool-call.js';

/** Who keeps an id that several messages have. Servers know their history by the ids of what was said. */
const rank = ({ role }: Message): number => ['reasoning', 'activity', 'tool'].indexOf(role);

/** Renames messages so that none has the id of another, unless `isPart` tells that the two are one. */
export function withOwnIds(messages: Message[], isPart?: (a: Message, b: Message) => boolean): Message[] {
  if (new Set(messages.map(({ id }) => id)).size === messages.length) return messages;
  const owners = new Map<string, Message>();
  const ids = new Map<Message, string>();
  for (const message of [...messages].sort((a, b) => rank(a) - rank(b))) {
    const isTaken = (id: string): boolean => owners.has(id) && !isPart?.(owners.get(id)!, message);
    const wanted =
      message.role === 'tool' && isTaken(message.id) ? `${message.toolCallId}-result` : message.id;
    const id = freeId(wanted, isTaken);
    owners.set(id, message);
    if (id !== message.id) ids.set(message, id);
  }
  return messages.map((message) => (ids.has(message) ? { ...message, id: ids.get(message)! } : message));
}

/** Joins entries into messages. Each stands where its first entry does, with the results of its calls behind it. */
function join(entries: readonly Entry[], toWire: (call: ToolCall) => WireToolCall): Message[] {
  const groups = new Map<string, [Message, ...ToolMessage[]]>();
  for (const entry of entries) {
    if (entry.kind === 'interrupt') continue;
    const { role, id } = entry.envelope;
    const key = role === 'user' ? entry.key : `${role} ${id}`;
    const group = groups.get(key) ?? [{} as Message];
    groups.set(key, group);
    const message = Object.assign(group[0], entry.envelope) as AssistantMessage;
    if (entry.kind === 'call') {
      (message.toolCalls ??= []).push(toWire(entry));
      if (entry.result) group.push(entry.result);
    } else if (entry.kind === 'activity') {
      Object.assign(message, { activityType: entry.activityType, content: entry.content });
    } else {
      Object.assign(message, { content: message.content ? message.content + entry.content : entry.content });
    }
  }
  return withOwnIds([...groups.values()].flat());
}

/** All that is shown, as messages. Those that are the same as in `previous` keep their identity. */
export function toMessages(entries: readonly Entry[], previous: Message[] = []): Message[] {
  const before = new Map(previous.map((message) => [message.id, message]));
  const messages = join(entries, (call) => call.wire).map((message) =>
    share(before.get(message.id), message),
  );
  return messages.length === previous.length && messages.every((message, i) => message === previous[i])
    ? previous
    : messages;
}

/** `messages` with the one that `parts` make up joined again, so that a delta does not cost the whole thread. */
export function withGrown(messages: Message[], parts: readonly Entry[]): Message[] | undefined {
  const index = messages.findLastIndex(({ id }) => id === parts[0]?.envelope.id);
  const [message, ...others] = toMessages(parts, messages.slice(index, index + 1));
  if (index < 0 || others.some(({ role }) => role !== 'tool')) return undefined; // Ids clash, and some were changed.
  return message === messages[index] ? messages : messages.map((each, i) => (i === index ? message! : each));
}

/** Models refuse a turn in which nothing was said. */
const isBlank = (message: Message): boolean =>
  message.role === 'assistant' && !message.content && !message.toolCalls && !message.encryptedValue;

/**
 * The history to send, and the one place that makes it valid: no id twice, calls only in assistant messages,
 * arguments that parse, and exactly one result right behind each call. To that end it closes every call that
 * is still open, except those in `resumed`, whose result the server is about to give.
 */
export function toOutgoing(entries: readonly Entry[], resumed: ReadonlySet<unknown>): Message[] {
  for (const entry of entries) {
    if (entry.kind !== 'call' || entry.result || resumed.has(entry.id)) continue;
    const { error, phase } = entry;
    if (error?.kind === 'failed') entry.fail(error.message);
    else if (phase === 'unanswered') entry.complete('');
    else entry.cancel(error?.message ?? 'The call was not answered.');
  }
  const sent = entries.filter((entry) => !entry.omitted && entry.kind !== 'activity');
  const toWire = (call: ToolCall): WireToolCall => ({
    ...call.wire,
    function: { name: call.name, arguments: (call.parsed.value && call.arguments.trim()) || '{}' },
  });
  return join(sent, toWire).filter((message) => !isBlank(message));
}

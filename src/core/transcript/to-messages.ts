import type { AssistantMessage, Message, ToolMessage, WireToolCall } from '../../protocol/types.js';
import { freeId } from '../../util/ids.js';
import type { ToolCall } from '../tool-calls/tool-call.js';
import type { Entry } from './entries.js';

/**
 * When several messages have one id, the lowest rank keeps it. Roles that are not listed rank lowest, because
 * servers know their history by the ids of what was said.
 */
const rank = ({ role }: Message): number => ['reasoning', 'activity', 'tool'].indexOf(role);

/** Renames messages so that no two share an id, unless `isSameMessage` says that the two are one. */
export function withUniqueIds(
  messages: Message[],
  isSameMessage?: (a: Message, b: Message) => boolean,
): Message[] {
  const givenIds = new Set(messages.map(({ id }) => id));
  if (givenIds.size === messages.length) return messages;
  const owners = new Map<string, Message>();
  const newIds = new Map<Message, string>();
  for (const message of [...messages].sort((a, b) => rank(a) - rank(b))) {
    const isTaken = (id: string): boolean => owners.has(id) && !isSameMessage?.(owners.get(id)!, message);
    const wanted =
      message.role === 'tool' && isTaken(message.id) ? `${message.toolCallId}-result` : message.id;
    // A new id must not be one that a later message has, or that message would be renamed in turn.
    const isReserved = (id: string): boolean => id !== wanted && givenIds.has(id);
    const id = freeId(wanted, (candidate) => isTaken(candidate) || isReserved(candidate));
    owners.set(id, message);
    if (id !== message.id) newIds.set(message, id);
  }
  return messages.map((message) =>
    newIds.has(message) ? { ...message, id: newIds.get(message)! } : message,
  );
}

/**
 * New ids for the calls whose id a later call has too. Two devices can each get one id from the agent before their
 * turns are merged. The last call keeps the id, because the server may still be waiting for its result.
 */
function renameRepeatedCalls(entries: readonly Entry[]): Map<ToolCall, string> {
  const calls = entries.filter((entry) => entry.kind === 'call');
  const owners = new Map(calls.map((call) => [call.id, call]));
  const newIds = new Map<ToolCall, string>();
  for (const call of calls) {
    if (owners.get(call.id) === call) continue;
    const id = freeId(call.id, (candidate) => owners.has(candidate));
    owners.set(id, call);
    newIds.set(call, id);
  }
  return newIds;
}

/** Joins entries into messages. Each stands where its first entry does, followed by the results of its calls. */
export function toMessages(
  entries: readonly Entry[],
  toWire: (call: ToolCall) => WireToolCall = (call) => call.wire,
): Message[] {
  const newCallIds = renameRepeatedCalls(entries);
  const groups = new Map<string, [Message, ...ToolMessage[]]>();
  for (const entry of entries) {
    if (entry.kind === 'interrupt' || entry.kind === 'subagent') continue;
    const { role, id } = entry.envelope;
    const key = role === 'user' ? entry.key : `${role} ${id}`;
    const group = groups.get(key) ?? [{} as Message];
    groups.set(key, group);

    const message = Object.assign(group[0], entry.envelope) as AssistantMessage;
    if (entry.kind === 'call') {
      const newId = newCallIds.get(entry);
      message.toolCalls ??= [];
      message.toolCalls.push(newId ? { ...toWire(entry), id: newId } : toWire(entry));
      const result = entry.result ?? entry.outcome.provisionalResult;
      if (result) group.push(newId ? { ...result, toolCallId: newId } : result);
    } else if (entry.kind === 'activity') {
      Object.assign(message, { activityType: entry.activityType, content: entry.content });
    } else {
      Object.assign(message, { content: message.content ? message.content + entry.content : entry.content });
    }
  }
  return withUniqueIds([...groups.values()].flat());
}

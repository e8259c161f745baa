import { isObject, type JsonObject } from '../../util/json.js';
import type { Message } from '../../protocol/types.js';
import type { UIPart } from './types.js';

/**
 * Where an AG-UI message, tool call or result came from in the AI SDK's stream. It is kept in their `metadata`,
 * so it is stored and branched with the thread, and the next request can give the SDK its own parts back.
 */
export interface Origin<Part = UIPart> {
  /** The id of the SDK's message, which spans all the runs that answer one message of the user. */
  messageId: string;
  runId: string;
  /** Counts the steps of the run from 1. It is 0 for what came before the first step. */
  step: number;
  /** The fields of the SDK's part that AG-UI has no place for. It is absent if nothing is to be sent back. */
  part?: Part;
  /** The SDK's value was not an object, so it stands under the key `value`. */
  wrapped?: boolean;
  /** The tool's output was a string, which must not be read as JSON. */
  isText?: boolean;
}

/** The activity type of what the SDK calls message metadata. */
export const MESSAGE_METADATA = 'message-metadata';

export const toMetadata = (origin: Origin): JsonObject => ({ aiSdk: origin });

export function originOf<Part = UIPart>(item: { metadata?: JsonObject }): Origin<Part> | undefined {
  const origin = item.metadata?.aiSdk;
  return isObject(origin) ? (origin as unknown as Origin<Part>) : undefined;
}

/** The origins of a message and of its tool calls. */
export function originsOf(message: Message): Origin[] {
  const calls = message.role === 'assistant' ? (message.toolCalls ?? []) : [];
  return [message, ...calls].flatMap((item) => originOf(item) ?? []);
}

/** Whether a message is part of an assistant's UI message. A steering message is, although the user wrote it. */
export function isPartOfReply(message: Message): boolean {
  const isPrompt = ['user', 'system', 'developer'].includes(message.role);
  return !isPrompt || originOf(message) !== undefined;
}

/** The id that the SDK knows a reply by, given the reply's messages. */
export function replyIdOf(messages: readonly Message[]): string | undefined {
  return messages.flatMap(originsOf).at(-1)?.messageId ?? messages[0]?.id;
}

/** AG-UI's arguments and activities are objects, whereas the SDK's inputs and data may be any JSON. */
export function wrap(value: unknown): { object: JsonObject; wrapped?: true } {
  return isObject(value) ? { object: value } : { object: { value }, wrapped: true };
}

export function unwrap(object: JsonObject, origin: Origin | undefined): unknown {
  return origin?.wrapped ? (object.value ?? null) : object;
}

// What an interrupt asks, wherever its framework put that, and what kind of answer it takes.
import { readObject } from '../../protocol/read-fields.js';
import type { Interrupt } from '../../protocol/types.js';
import { defined, isObject, type JsonObject, nonEmpty } from '../../util/json.js';
import { isLegacyInterrupt } from '../dialects/langgraph.js';

/** An interrupt as a person is to see it. */
export interface InterruptQuestion {
  /** The question in words, if the server sent any. */
  readonly message?: string;
  /** What else the server sent for the person to read, such as a draft under review. */
  readonly details?: unknown;
  /** The JSON Schema of the answer: the server's, or else one for a text or for a yes or a no. */
  readonly schema: JsonObject;
}

const TEXT_SCHEMA = { type: 'string' };
const APPROVAL_SCHEMA = { type: 'object', properties: { approved: { type: 'boolean' } } };
const QUESTION_KEYS = ['message', 'question', 'prompt', 'reason'];
/** LangGraph's adapter copies these from the value into the interrupt, so they are not for reading. */
const PROTOCOL_KEYS = /^(tool_?call_?id|response_?schema|expires_?at)$/i;
const REASON_KEY = /reason|feedback|comment|note|message|explanation/i;

/** What the agent's own code passed when it paused. */
function valueOf(interrupt: Interrupt): unknown {
  const { metadata = {}, message } = interrupt;
  if (isLegacyInterrupt(interrupt)) return metadata.value;
  if (metadata.langgraph) return readObject(metadata.langgraph)?.raw;
  if (metadata.mastra) return readObject(metadata.mastra)?.suspendPayload;
  if (metadata.crewai) return readObject(metadata.crewai)?.output;
  // Strands uses `reason`. Other metadata is the server's own business, unless it is all that there is to show.
  return metadata.reason ?? (message ? undefined : metadata);
}

function schemaOf(interrupt: Interrupt): JsonObject {
  const { responseSchema, reason, metadata } = interrupt;
  if (responseSchema) return responseSchema;
  const value = readObject(metadata?.langgraph)?.raw;
  const isOpenQuestion = typeof value === 'string' || !!readObject(value)?.question;
  const takesText = isLegacyInterrupt(interrupt) || reason === 'input_required' || !!metadata?.crewai;
  return takesText || isOpenQuestion ? TEXT_SCHEMA : APPROVAL_SCHEMA;
}

export function questionOf(interrupt: Interrupt): InterruptQuestion {
  const value = valueOf(interrupt);
  const schema = schemaOf(interrupt);
  if (!isObject(value)) {
    const message = interrupt.message ?? nonEmpty(value);
    return defined({ message, details: value === message ? undefined : (value ?? undefined), schema });
  }
  const message = interrupt.message ?? QUESTION_KEYS.map((key) => nonEmpty(value[key])).find(Boolean);
  const rest = Object.entries(value).filter(([key, item]) => item !== message && !PROTOCOL_KEYS.test(key));
  return defined({ message, details: rest.length ? Object.fromEntries(rest) : undefined, schema });
}

/** The call that Mastra asks about. It withholds the call itself until that is approved. */
export function withheldCallOf({ metadata }: Interrupt): { name: string; args: JsonObject } | undefined {
  const { toolName, args } = readObject(metadata?.mastra) ?? {};
  const name = nonEmpty(toolName);
  return name ? { name, args: readObject(args) ?? {} } : undefined;
}

/** Whether the answer is a yes or a no, perhaps with more fields beside it. */
export function isYesOrNo(interrupt: Interrupt): boolean {
  const { type, properties } = schemaOf(interrupt);
  return type === 'boolean' || readObject(readObject(properties)?.approved)?.type === 'boolean';
}

/** Whether a payload says no to such an interrupt. */
export const isRefusal = (interrupt: Interrupt, payload: unknown): boolean =>
  readObject(payload)?.approved === false || (payload === false && isYesOrNo(interrupt));

/** Whether an interrupt about a browser tool's call asks anything, or only hands the call to the browser. */
export const asksAnything = ({ message, responseSchema, metadata = {} }: Interrupt): boolean =>
  !!message || !!responseSchema || Object.keys(metadata).length > 0;

/** A field with no `type` is usually a union with null, or a reference. */
function mayTakeText(schema: unknown): boolean {
  const { type = 'string' } = readObject(schema) ?? {};
  return [type].flat().includes('string');
}

/** The field of the server's schema that takes the reason for declining, if it has one. */
export function reasonFieldOf({ responseSchema }: Interrupt): string | undefined {
  const properties = readObject(responseSchema?.properties) ?? {};
  if ('reason' in properties) return 'reason';
  return Object.keys(properties).find((key) => REASON_KEY.test(key) && mayTakeText(properties[key]));
}

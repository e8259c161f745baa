// The texts inside the built-in card of a call.
import type { ToolCallPart } from '../core/view-model/types.js';
import { isObject, toText, tryParse } from '../util/json.js';
import { MAX_LIVE_ARGUMENTS } from './preview.js';

/** Longer JSON is shown as it came. */
const MAX_FORMATTED_LENGTH = 500_000;

/** A schema may turn arguments into values that JSON refuses, or writes as `{}`. */
function toJsonValue(_key: string, value: unknown): unknown {
  if (typeof value === 'bigint') return String(value);
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set ? [...value] : value;
}

export const formatJson = (value: unknown): string => JSON.stringify(value, toJsonValue, 2) ?? '';

/** A value as plain JSON, for a person to read. */
export const toReadable = (value: unknown): unknown => tryParse(formatJson(value));

/** Indents a text if it is JSON. Parsing would round a number of 16 digits, so a text with one stays as it is. */
export function indentJson(text: string): string {
  const mayFormat =
    text.length <= MAX_FORMATTED_LENGTH && /^\s*[[{]/.test(text) && !/[:,[]\s*-?\d{16}/.test(text);
  try {
    return (mayFormat && formatJson(tryParse(text))) || text;
  } catch {
    // The JSON is nested more deeply than the browser can write.
    return text;
  }
}

export function argumentsOf({ status, argumentsText, parameters }: ToolCallPart): string {
  if (argumentsText.length > MAX_LIVE_ARGUMENTS) return indentJson(argumentsText);
  const isMalformed = status !== 'inProgress' && argumentsText.trim() && !isObject(tryParse(argumentsText));
  return isMalformed ? argumentsText : formatJson(parameters);
}

/** A handler may report any value, even one that has no JSON. */
export function progressOf({ progress }: ToolCallPart): string {
  try {
    return toText(progress);
  } catch {
    return String(progress);
  }
}

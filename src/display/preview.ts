// The few words on a call's line that tell it from other calls to the same tool.
import type { ToolCallPart } from '../core/view-model/types.js';
import { isObject } from '../util/json.js';

/** Longer arguments are read only once they are complete. Reading them on every paint would be quadratic. */
export const MAX_LIVE_ARGUMENTS = 4000;

const MAX_VALUES = 3;
const MAX_VALUE_LENGTH = 120;
const MAX_DEPTH = 2;

/** The first texts and numbers in a value. A flag that is set is given by its name, as `true` alone says nothing. */
function* plainValues(value: unknown, name = '', depth = 0): Generator<string> {
  if (typeof value === 'string') {
    yield value.slice(0, MAX_VALUE_LENGTH).replace(/\s+/g, ' ').trim();
  } else if (typeof value === 'number') {
    yield String(value);
  } else if (value === true) {
    yield name;
  } else if (depth < MAX_DEPTH && Array.isArray(value)) {
    for (const item of value.slice(0, MAX_VALUES)) yield* plainValues(item, '', depth + 1);
  } else if (depth < MAX_DEPTH && isObject(value)) {
    for (const [key, item] of Object.entries(value)) yield* plainValues(item, key, depth + 1);
  }
}

/** A title may write `orders` as "Orders", and `2000` as "2,000". */
const normalize = (text: string): string => text.toLowerCase().replace(/(\d)[,.\s](?=\d{3}\b)/g, '$1');

function summarize(value: unknown, title = ''): string {
  const shown = normalize(title);
  const values: string[] = [];
  for (const text of plainValues(value)) {
    if (!shown.includes(normalize(text))) values.push(text);
    if (values.length === MAX_VALUES) break;
  }
  return values.join(', ');
}

/**
 * A call's progress if that is text, and otherwise the first of its arguments that its title does not show.
 * It is `undefined` while very long arguments stream.
 */
export function previewOf({
  status,
  argumentsText,
  parameters,
  progress,
  title,
}: ToolCallPart): string | undefined {
  if (typeof progress === 'string') return summarize(progress);
  if (status === 'inProgress' && argumentsText.length > MAX_LIVE_ARGUMENTS) return undefined;
  return summarize(parameters, title);
}

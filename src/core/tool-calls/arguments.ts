import { messageOf } from '../../protocol/problems.js';
import { isObject, isTooDeep, type JsonObject, MAX_DEPTH } from '../../util/json.js';

export const TOO_DEEP = `The arguments are nested deeper than ${MAX_DEPTH} levels.`;

export type Parsed = { value: JsonObject; error?: undefined } | { value?: undefined; error: string };

/** Reads complete arguments strictly. Broken JSON is never completed, and an empty text means `{}`. */
export function parseArguments(text: string): Parsed {
  if (isTooDeep(text)) return { error: TOO_DEEP };
  try {
    const value: unknown = JSON.parse(text.trim() || '{}');
    return isObject(value) ? { value } : { error: 'The arguments are not a JSON object.' };
  } catch (error) {
    return { error: `The arguments are not valid JSON: ${messageOf(error)}` };
  }
}

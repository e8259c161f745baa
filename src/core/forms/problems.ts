// What can be wrong with the value of one field. A view puts each into plain words.
import type { JsonObject } from '../../util/json.js';

export interface FieldProblem {
  code:
    | 'fieldRequired'
    | 'fieldTooShort'
    | 'fieldTooLong'
    | 'fieldTooSmall'
    | 'fieldTooLarge'
    | 'fieldNotAbove'
    | 'fieldNotBelow'
    | 'fieldTooFew'
    | 'fieldTooMany'
    | 'fieldNotWhole'
    | 'fieldNotEmail'
    | 'fieldNotUrl'
    | 'fieldInvalid'
    | 'invalidJson';
  /** The number that the schema asks for. */
  limit?: number;
}

type Limit = [keyword: string, code: FieldProblem['code'], holds: (size: number, limit: number) => boolean];

const atLeast = (size: number, limit: number): boolean => size >= limit;
const atMost = (size: number, limit: number): boolean => size <= limit;

const TEXT_LIMITS: Limit[] = [
  ['minLength', 'fieldTooShort', atLeast],
  ['maxLength', 'fieldTooLong', atMost],
];
const LIST_LIMITS: Limit[] = [
  ['minItems', 'fieldTooFew', atLeast],
  ['maxItems', 'fieldTooMany', atMost],
];
const NUMBER_LIMITS: Limit[] = [
  ['minimum', 'fieldTooSmall', atLeast],
  ['maximum', 'fieldTooLarge', atMost],
  ['exclusiveMinimum', 'fieldNotAbove', (size, limit) => size > limit],
  ['exclusiveMaximum', 'fieldNotBelow', (size, limit) => size < limit],
];

function brokenLimit(limits: Limit[], schema: JsonObject, size: number): FieldProblem | undefined {
  for (const [keyword, code, holds] of limits) {
    const limit = schema[keyword];
    if (typeof limit === 'number' && !holds(size, limit)) return { code, limit };
  }
  return undefined;
}

/** The common problems, which have words of their own. The schema's validator finds the rest. */
export function problemWith(value: unknown, schema: JsonObject): FieldProblem | undefined {
  if (typeof value === 'string') return brokenLimit(TEXT_LIMITS, schema, [...value].length);
  if (Array.isArray(value)) return brokenLimit(LIST_LIMITS, schema, value.length);
  if (typeof value !== 'number') return undefined;
  if (!Number.isFinite(value)) return { code: 'fieldInvalid' };
  if (schema.type === 'integer' && !Number.isInteger(value)) return { code: 'fieldNotWhole' };
  return brokenLimit(NUMBER_LIMITS, schema, value);
}

/** The problem of a value that the validator refused, and `problemWith` did not. */
export function otherProblem({ format }: JsonObject): FieldProblem {
  if (format === 'email') return { code: 'fieldNotEmail' };
  return { code: format === 'uri' ? 'fieldNotUrl' : 'fieldInvalid' };
}

import { Validator } from '@cfworker/json-schema';
import { isObject, toPlain } from '../../util/json.js';
import { refusal } from './refusal.js';
import type { Checked, JsonSchema } from './types.js';

/** Fills in each `default` that `properties` and `items` lead to. */
function withDefaults(schema: unknown, value: unknown): unknown {
  if (!isObject(schema)) return value;
  if (value === undefined) return toPlain(schema.default);
  if (Array.isArray(value)) return value.map((item) => withDefaults(schema.items, item));
  if (!isObject(value) || !isObject(schema.properties)) return value;
  const filled = Object.entries(schema.properties)
    .map(([key, property]) => [
      key,
      withDefaults(property, Object.hasOwn(value, key) ? value[key] : undefined),
    ])
    .filter(([, item]) => item !== undefined);
  return { ...value, ...Object.fromEntries(filled) };
}

/** The validator reads patterns with the `u` flag, which refuses needless escapes such as `\-` that other languages allow. */
function toUnicodePattern(pattern: string): string {
  const escapeByCode = (character: string): string => `\\u{${character.codePointAt(0)!.toString(16)}}`;
  return pattern.replace(/\\(.)/gsu, (escape, character: string) =>
    /[a-z\d]/i.test(character) ? escape : escapeByCode(character),
  );
}

/** The keywords whose values are data, in which `pattern` is a field like any other. */
const DATA_KEYWORDS = ['const', 'enum'];

/** Rewrites every pattern in a copy of a schema. */
function rewritePatterns(schema: unknown): void {
  if (Array.isArray(schema)) schema.forEach(rewritePatterns);
  if (!isObject(schema)) return;
  if (typeof schema.pattern === 'string') schema.pattern = toUnicodePattern(schema.pattern);
  if (isObject(schema.patternProperties)) {
    const entries = Object.entries(schema.patternProperties);
    schema.patternProperties = Object.fromEntries(
      entries.map(([key, each]) => [toUnicodePattern(key), each]),
    );
  }
  for (const [keyword, each] of Object.entries(schema)) {
    if (keyword === 'properties' && isObject(each)) Object.values(each).forEach(rewritePatterns);
    else if (!DATA_KEYWORDS.includes(keyword)) rewritePatterns(each);
  }
}

/** The keys that a JSON pointer such as `#/rows/0` stands for. */
const toPath = (pointer: string): string[] =>
  decodeURI(pointer)
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));

/** Validates against a plain JSON Schema, with no `eval`. It is loaded only when one is used. */
export function validateJson(schema: JsonSchema, input: unknown): Checked {
  const value = withDefaults(schema, input);
  // The validator annotates the schema that it is given, and the host's objects are never touched.
  const copy = toPlain(schema);
  rewritePatterns(copy);
  const { valid, errors } = new Validator(copy, '7', false).validate(value);
  if (valid) return { value };
  // These keywords only announce the error that follows them.
  const causes = errors.filter(({ keyword }) => keyword !== 'properties' && keyword !== 'items');
  return refusal(
    causes.map(({ instanceLocation }) => toPath(instanceLocation)),
    causes.map(({ error }) => error),
  );
}

import { Validator } from '@cfworker/json-schema';
import { isObject, toPlain } from '../../util/json.js';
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

/** Validates against a plain JSON Schema, with no `eval`. It is loaded only when one is used. */
export function validateJson(schema: JsonSchema, input: unknown): Checked {
  const value = withDefaults(schema, input);
  // The validator annotates the schema that it is given, and the host's objects are never touched.
  const { valid, errors } = new Validator(toPlain(schema), '7', false).validate(value);
  if (valid) return { value };
  const lines = errors
    .filter(({ keyword }) => keyword !== 'properties' && keyword !== 'items') // These only announce the next line.
    .map(({ instanceLocation, error }) => {
      const where = decodeURI(instanceLocation).slice(2).replaceAll('/', '.');
      return where ? `${where}: ${error}` : error;
    });
  return { error: lines.join('; ') };
}

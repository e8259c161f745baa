import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import { isStandardSchema, type JsonSchema, type Schema } from './types.js';

/** What models accept as a tool's parameters: the schema of an object, without a dialect. */
function asParameters(schema: JsonSchema): JsonSchema {
  if (schema.type && schema.type !== 'object') throw new TypeError('it must describe an object');
  const parameters: Record<string, unknown> = { type: 'object', properties: {}, ...schema };
  delete parameters.$schema;
  return parameters;
}

/**
 * The JSON Schema that tells a model what to send. It throws, or rejects, if there is none.
 * zod 4 converts itself; the converters for zod/mini and zod 3 are loaded when such a schema turns up.
 */
export function toJsonSchema(schema: Schema = {}): JsonSchema | Promise<JsonSchema> {
  if (!isStandardSchema(schema)) return asParameters(schema);
  const { vendor, jsonSchema } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>;
  if (jsonSchema) return asParameters(jsonSchema.input({ target: 'draft-07' }));
  if (vendor !== 'zod') throw new TypeError(`${vendor} schemas do not offer JSON Schema`);
  const converter = '_zod' in schema ? import('./from-zod-mini.js') : import('./from-zod-3.js');
  return converter.then(({ convert }) => asParameters(convert(schema as never)));
}

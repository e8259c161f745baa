import type { StandardSchemaV1 } from '@standard-schema/spec';
import { messageOf } from '../../protocol/problems.js';
import { refusal } from './refusal.js';
import { type Checked, isStandardSchema, type JsonSchema, type Schema } from './types.js';

let validateJson: ((schema: JsonSchema, value: unknown) => Checked) | undefined;

function fromStandard(result: StandardSchemaV1.Result<unknown>): Checked {
  if (!result.issues) return { value: result.value };
  const paths = result.issues.map(({ path = [] }) =>
    path.map((step) => String(typeof step === 'object' ? step.key : step)),
  );
  return refusal(
    paths,
    result.issues.map(({ message }) => message),
  );
}

/** Only pages that use a plain JSON Schema load its validator. */
async function loadAndValidateJson(schema: JsonSchema, value: unknown): Promise<Checked> {
  const module = await import('./validate-json.js');
  validateJson = module.validateJson;
  return validateJson(schema, value);
}

function fromThrow(schema: Schema, error: unknown): Checked {
  const message = messageOf(error);
  if (isStandardSchema(schema)) return { error: message, schemaFault: 'threw' };
  return { error: `The schema could not be used: ${message}`, schemaFault: 'unusable' };
}

/** Checks a value and applies the schema's defaults. It never throws, and is synchronous where it can be. */
export function validate(schema: Schema | undefined, value: unknown): Checked | Promise<Checked> {
  if (!schema) return { value };
  const onThrow = (error: unknown): Checked => fromThrow(schema, error);
  try {
    if (isStandardSchema(schema)) {
      const result = schema['~standard'].validate(value);
      return 'then' in result ? result.then(fromStandard, onThrow) : fromStandard(result);
    }
    return validateJson?.(schema, value) ?? loadAndValidateJson(schema, value).catch(onThrow);
  } catch (error) {
    return onThrow(error);
  }
}

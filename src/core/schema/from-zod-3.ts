import { zodToJsonSchema } from 'zod-to-json-schema';
import type { ZodType } from 'zod/v3';
import { isObject } from '../../util/json.js';
import type { JsonSchema } from './types.js';

/** A recursive schema cannot be written out, so a reference to a schema that contains it stays. */
function inlineReferences(root: JsonSchema): JsonSchema {
  const targetOf = (reference: string): unknown =>
    reference
      .split('/')
      .slice(1)
      .reduce((parent: unknown, step) => Object(parent)[step], root);

  function inline(node: unknown, ancestors: unknown[]): unknown {
    if (Array.isArray(node)) return node.map((item) => inline(item, ancestors));
    if (!isObject(node)) return node;
    const { $ref, ...siblings } = node;
    const target = typeof $ref === 'string' ? targetOf($ref) : undefined;
    if (isObject(target) && !ancestors.includes(target)) {
      return { ...(inline(target, ancestors) as object), ...siblings };
    }
    const path = [...ancestors, node];
    return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, inline(value, path)]));
  }
  return inline(root, []) as JsonSchema;
}

/** Some providers refuse references, so a schema that is used twice is written out twice. */
export function convert(schema: ZodType): JsonSchema {
  const withReferences = zodToJsonSchema(schema, { pipeStrategy: 'input' });
  return inlineReferences(withReferences);
}

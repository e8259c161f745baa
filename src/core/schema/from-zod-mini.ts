import { type $ZodType, toJSONSchema } from 'zod/v4/core';
import type { JsonSchema } from './types.js';

export const convert = (schema: $ZodType): JsonSchema =>
  toJSONSchema(schema, { target: 'draft-07', io: 'input' });

import { zodToJsonSchema } from 'zod-to-json-schema';
import type { ZodType } from 'zod/v3';
import type { JsonSchema } from './types.js';

export const convert = (schema: ZodType): JsonSchema => zodToJsonSchema(schema, { pipeStrategy: 'input' });

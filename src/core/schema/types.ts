import type { StandardSchemaV1 } from '@standard-schema/spec';

/** A plain JSON Schema (draft-07). */
export type JsonSchema = { readonly [keyword: string]: unknown };

/** A Standard Schema, such as zod's, or a plain JSON Schema. */
export type Schema = StandardSchemaV1 | JsonSchema;

/** Arguments whose shape no schema tells the compiler. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- hosts read such arguments without casts
export type UnknownArgs = Record<string, any>;

/** The arguments that a schema lets through. */
export type ArgsOf<S> = S extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<S> : UnknownArgs;

/** The `data` that a `resultSchema` lets through. */
export type DataOf<S> = S extends StandardSchemaV1 ? StandardSchemaV1.InferOutput<S> : unknown;

/** The outcome of validation: the schema's output, or what is wrong in words that a model can act on. */
export type Checked = ({ value: unknown; error?: undefined } | { value?: undefined; error: string }) & {
  /** With an `error`, the fields that the schema refused. */
  paths?: string[][];
  /**
   * Why the `error` is no verdict of the schema. With `threw`, the host's own code threw, which the value may have
   * caused. With `unusable`, a JSON Schema is malformed or its validator did not load, and the value may be fine.
   */
  schemaFault?: 'threw' | 'unusable';
  /** What had to be changed in the value before it passed. */
  repairs?: string[];
};

export const isStandardSchema = (schema: unknown): schema is StandardSchemaV1 =>
  '~standard' in Object(schema);

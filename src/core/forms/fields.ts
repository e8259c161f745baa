// Turns a JSON Schema into the fields of a form.
import { readObject } from '../../protocol/read-fields.js';
import { isObject, type JsonObject, nonEmpty, toText } from '../../util/json.js';
import { branchesOf, resolveSchema } from './resolve-schema.js';

export interface Option {
  value: unknown;
  title: string;
}

interface FieldBase {
  /** The property that it fills, if it is in a group. */
  key: string;
  label: string;
  hint?: string;
  required: boolean;
  nullable: boolean;
  /** Its text is long, or has several lines. */
  multiline: boolean;
  schema: JsonObject;
}

type Control =
  /** `json` takes what no other control fits. A `constant` is not shown. */
  | { kind: 'text' | 'number' | 'boolean' | 'json' | 'constant' }
  | { kind: 'choice' | 'choices'; options: Option[] }
  | { kind: 'list'; item: Field }
  /** A group has all of its fields, and a union has one of them. */
  | { kind: 'group' | 'union'; fields: Field[] };

export type Field = FieldBase & Control;

/** References let a small schema describe a huge form. What comes after this many fields is entered as JSON. */
const MAX_FIELDS = 500;
const LONG_TEXT = 80;

/** How the pattern begins with which Pydantic writes a decimal as a number or a string. */
const DECIMAL_PATTERN = '^(?!^[-+.]*$)';

/** What the picker for each format can show. */
const PICKER_VALUES = new Map<unknown, RegExp>([
  ['date', /^\d{4}-\d\d-\d\d$/],
  ['time', /^\d\d:\d\d(:\d\d(\.\d{1,3})?)?$/],
]);

/** A picker would be blank for a value such as a time with a zone, so that field is plain text. */
function withFittingFormat(schema: JsonObject, samples: unknown[]): JsonObject {
  const pattern = PICKER_VALUES.get(schema.format);
  const fits = (value: unknown): boolean => typeof value !== 'string' || !!pattern?.test(value);
  return !pattern || [...samples, schema.default].every(fits) ? schema : { ...schema, format: undefined };
}

const isLongText = (value: unknown): boolean =>
  typeof value === 'string' && (value.length > LONG_TEXT || value.includes('\n'));

/** Turns `startDate` or `start_date` into "Start date". A key such as a path or an address is data, and stays. */
export function humanize(key: string): string {
  if (/[./\\@:]/.test(key)) return key;
  return key
    .replace(
      /([a-z])([A-Z])(?![A-Z])/g,
      (_, before: string, upper: string) => `${before} ${upper.toLowerCase()}`,
    )
    .replace(/[_-]+/g, ' ')
    .replace(/^./, (first) => first.toUpperCase());
}

function optionsOf(schema: JsonObject): Option[] | undefined {
  if (Array.isArray(schema.enum)) {
    return schema.enum.filter((value) => value !== null).map((value) => ({ value, title: toText(value) }));
  }
  const branches = branchesOf(schema);
  const options = branches.map((branch) =>
    'const' in branch
      ? [{ value: branch.const, title: toText(branch.title ?? branch.const) }]
      : optionsOf(branch),
  );
  return options.length && options.every((each) => each !== undefined) ? options.flat() : undefined;
}

/** In a branch with no other constant, one that is `true` tells the branch from the others, and is no tick box. */
function withDiscriminator(branch: Field): Field {
  if (branch.kind !== 'group' || branch.fields.some(({ kind }) => kind === 'constant')) return branch;
  const hide = (field: Field): Field => ('const' in field.schema ? { ...field, kind: 'constant' } : field);
  return { ...branch, fields: branch.fields.map(hide) };
}

/** A branch of a union is named by its constant, such as the `type` of a discriminated union. */
function branchLabel(field: Field, index: number): string {
  const constant = field.kind === 'group' && field.fields.find(({ kind }) => kind === 'constant');
  if (constant) return humanize(toText(constant.schema.const));
  return nonEmpty(field.schema.title) ?? String(index + 1);
}

class FieldBuilder {
  #count = 0;

  constructor(private readonly root: JsonObject) {}

  /** `samples` are values that the field is known to take. */
  build(
    given: unknown,
    key: string,
    required: boolean,
    followed: readonly string[],
    samples: unknown[],
  ): Field {
    const { schema: resolved, nullable, references } = resolveSchema(given, this.root, followed);
    const schema = withFittingFormat(resolved, samples);
    // The title behind a reference names a type, such as "Address", and not this use of it.
    const label = (isObject(given) && nonEmpty(given.title)) || humanize(key);
    const isLong = !schema.format && Number(schema.maxLength) > LONG_TEXT * 3;
    const multiline = isLong || [...samples, schema.default].some(isLongText);
    const base = { key, label, hint: nonEmpty(schema.description), required, nullable, multiline, schema };
    this.#count++;
    if (this.#count > MAX_FIELDS) return { ...base, kind: 'json' };
    return { ...base, ...this.#control(schema, references, samples) };
  }

  #control(schema: JsonObject, references: readonly string[], samples: unknown[]): Control {
    const { type, properties, items } = schema;
    const options = optionsOf(schema);
    // This is how a schema asks for consent, which the form must not give by itself.
    if (schema.const === true) return { kind: 'boolean' };
    if ('const' in schema) return { kind: 'constant' };
    if (options) return { kind: 'choice', options };
    if (type === 'string') return { kind: 'text' };
    if (type === 'number' || type === 'integer') return { kind: 'number' };
    if (type === 'boolean') return { kind: 'boolean' };
    if (isObject(properties)) {
      const required = [schema.required].flat();
      const build = ([key, property]: [string, unknown]): Field => {
        const values = samples.map((sample) => readObject(sample)?.[key]);
        return this.build(property, key, required.includes(key), references, values);
      };
      return { kind: 'group', fields: Object.entries(properties).map(build) };
    }
    if (type === 'array' && isObject(items)) {
      const item = this.build(items, '', true, references, samples.flat());
      return item.kind === 'choice' ? { kind: 'choices', options: item.options } : { kind: 'list', item };
    }
    return this.#union(branchesOf(schema), references, samples);
  }

  #union(branches: JsonObject[], references: readonly string[], samples: unknown[]): Control {
    const fields = branches.map((branch) =>
      withDiscriminator(this.build(branch, '', true, references, samples)),
    );
    if (fields.length && fields.every(({ kind }) => kind === 'number' || kind === 'text')) {
      const isNumeric = ({ kind, schema }: Field): boolean =>
        kind === 'number' || toText(schema.pattern).startsWith(DECIMAL_PATTERN);
      return { kind: fields.every(isNumeric) ? 'number' : 'text' };
    }
    if (!fields.length || fields.some(({ kind }) => kind !== 'group')) return { kind: 'json' };
    return { kind: 'union', fields: fields.map((field, i) => ({ ...field, label: branchLabel(field, i) })) };
  }
}

/** The field for a whole schema. `label` names it if the schema has no title, and `original` is the value to edit. */
export function fieldOf(schema: JsonObject, label: string, original?: unknown): Field {
  const field = new FieldBuilder(schema).build(schema, '', true, [], [original]);
  return { ...field, label: field.label || label };
}

// Turns what was entered in a form into the value that its schema describes.
import { readObject } from '../../protocol/read-fields.js';
import { deepEqual, defined, tryParse } from '../../util/json.js';
import { CHECKED, entryOf, type FormEntry, listIn, startsFilled, textIn } from './entries.js';
import type { Field } from './fields.js';
import { type FieldProblem, problemWith } from './problems.js';
import { branchesOf } from './resolve-schema.js';

/** Where a field is. `name` is its place in the form, and `path` is how a validator names its value. */
interface Place {
  name: string;
  path: string;
}

export interface FormReading {
  value: unknown;
  /** By the name of the field. */
  problems: Map<string, FieldProblem>;
  /** The field behind each path. */
  places: Map<string, { name: string; field: Field }>;
}

export const ROOT_NAME = 'field';

/** Controls are named by position, because a name from the agent could shadow a member of the form. */
export const childName = (name: string, index: number): string => `${name}-${index}`;

const childPlace = ({ name, path }: Place, index: number, step: string | number): Place => ({
  name: childName(name, index),
  path: path ? `${path}.${step}` : String(step),
});

/** Whether a text is a number, in a field that takes either. */
function meansNumber({ schema }: Field, text: string): boolean {
  const number = Number(text);
  if (!Number.isFinite(number) || String(number) !== text) return false;
  return branchesOf(schema).some(
    ({ type }) => type === 'number' || (type === 'integer' && Number.isInteger(number)),
  );
}

function textValue({ schema }: Field, text: string): string {
  if (schema.format === 'date-time') return new Date(text).toJSON() ?? text;
  return schema.format === 'time' && text.length === 5 ? `${text}:00` : text;
}

const withoutDefault = (field: Field): Field => ({ ...field, schema: {} });

/** Whether a group or a row of a list looks as if nothing had been entered in it. */
const looksBlank = (field: Field, entry: FormEntry | undefined): boolean =>
  deepEqual(entry, entryOf(withoutDefault(field)));

const hadValue = ({ schema }: Field, original: unknown): boolean =>
  (original ?? schema.default ?? undefined) !== undefined;

const takesEmptyText = ({ kind, schema }: Field): boolean =>
  kind === 'text' && !schema.format && !schema.pattern && !schema.minLength;

/**
 * The item that a row of a list began as. Rows move up when one is removed, so it is found by what it looks like.
 * A row that looks like none may be new, so it takes from the closest item only the fields that the form shows.
 */
function originalOfRow(item: Field, row: FormEntry, originals: unknown[]): unknown {
  const entries = originals.map((each) => entryOf(item, each));
  const unchanged = entries.findIndex((entry) => deepEqual(entry, row));
  if (unchanged >= 0 || item.kind !== 'group') return originals[unchanged];

  const countEqualFields = (entry: FormEntry): number =>
    listIn(entry).filter((field, index) => deepEqual(field, row[index])).length;
  const counts = entries.map(countEqualFields);
  const closest = readObject(originals[counts.indexOf(Math.max(1, ...counts))]);
  return closest && Object.fromEntries(item.fields.map(({ key }) => [key, closest[key]]));
}

class FormReader {
  readonly problems: FormReading['problems'] = new Map();
  readonly places: FormReading['places'] = new Map();

  /** A value that was not changed stays exactly as it was, with whatever its control cannot show. */
  read(field: Field, entry: FormEntry | undefined, place: Place, original: unknown): unknown {
    this.places.set(place.path, { name: place.name, field });
    if (original !== undefined && deepEqual(entry, entryOf(field, original))) return original;
    const entered = this.#entered(field, entry, place, original);
    const value = entered === undefined ? this.#emptyValue(field, original) : entered;
    const isMissing = value === undefined && field.required;
    const problem = isMissing ? { code: 'fieldRequired' as const } : problemWith(value, field.schema);
    if (problem && !this.problems.has(place.name)) this.problems.set(place.name, problem);
    return value;
  }

  /** An empty field is left out if it may be, unless that would bring back a value that the person removed. */
  #emptyValue(field: Field, original: unknown): unknown {
    const { kind, required, nullable, schema } = field;
    if (!required && !hadValue(field, original)) return undefined;
    if (nullable) return null;
    if (!required && schema.default !== undefined && takesEmptyText(field)) return '';
    const isList = kind === 'list' || kind === 'choices';
    return isList && (required || !schema.minItems) ? [] : undefined;
  }

  /** The value of a field, or `undefined` if it is empty. */
  #entered(field: Field, entry: FormEntry | undefined, place: Place, original: unknown): unknown {
    const text = textIn(entry);
    switch (field.kind) {
      case 'constant':
        return field.schema.const;
      case 'text':
        if (meansNumber(field, text)) return Number(text);
        return text ? textValue(field, text) : undefined;
      case 'number':
        return text ? Number(text) : undefined;
      case 'boolean':
        if (field.schema.const === true) return text === CHECKED || undefined;
        return text ? text === CHECKED : undefined;
      case 'json':
        return text.trim() ? this.#json(field, text, place) : undefined;
      case 'choice':
        return text ? field.options[Number(text)]?.value : undefined;
      case 'choices': {
        const values = listIn(entry).map((index) => field.options[Number(index)]?.value);
        return values.length ? values : undefined;
      }
      case 'list':
        return this.#list(field.item, listIn(entry), place, original);
      case 'group': {
        const mayBeAbsent = !field.required || field.nullable;
        // Clearing an object's last tick box changes the object, and does not remove it.
        const isKept = hadValue(field, original) && startsFilled(withoutDefault(field));
        if (mayBeAbsent && !isKept && looksBlank(field, entry)) return undefined;
        return this.#group(field.fields, listIn(entry), place, original);
      }
      case 'union': {
        const isSameBranch = listIn(entry)[0] === entryOf(field, original)[0];
        return this.#union(field.fields, listIn(entry), place, isSameBranch ? original : undefined);
      }
    }
  }

  #json({ schema }: Field, text: string, { name }: Place): unknown {
    const value = tryParse(text);
    if (value !== undefined) return value;
    // A schema that names no type accepts plain text.
    if (schema.type) this.problems.set(name, { code: 'invalidJson' });
    return text;
  }

  /** Rows that were left blank are skipped, apart from those that the list came with. */
  #list(item: Field, rows: FormEntry[], place: Place, original: unknown): unknown[] | undefined {
    const originals: unknown[] = Array.isArray(original) ? original : [];
    const blankOriginals = originals.filter((each) => looksBlank(item, entryOf(item, each)));
    const values: unknown[] = [];
    for (const [index, row] of rows.entries()) {
      if (!startsFilled(withoutDefault(item)) && looksBlank(item, row)) {
        values.push(...blankOriginals.splice(0, 1));
        continue;
      }
      const originalItem = originalOfRow(item, row, originals);
      values.push(this.read(item, row, childPlace(place, index, values.length), originalItem));
    }
    return values.length ? values : undefined;
  }

  #group(fields: Field[], entries: FormEntry[], place: Place, original: unknown): unknown {
    const originals = readObject(original);
    const values = fields.map((field, index) => {
      const entry = entries[index];
      const value = this.read(field, entry, childPlace(place, index, field.key), originals?.[field.key]);
      // An edit of one field must not add others, such as `false` for a tick box that nobody touched.
      const wasLeftOut = !!originals && !field.required && originals[field.key] === undefined;
      return [field.key, wasLeftOut && deepEqual(entry, entryOf(field)) ? undefined : value];
    });
    return defined({ ...originals, ...Object.fromEntries(values) });
  }

  #union(
    branches: Field[],
    [choice, ...entries]: FormEntry[],
    { name, path }: Place,
    original: unknown,
  ): unknown {
    const index = Number(textIn(choice) || -1);
    const branch = branches[index];
    return (
      branch && this.#entered(branch, entries[index], { name: childName(name, index + 1), path }, original)
    );
  }
}

/** `original` is the value that the form began with, if it edits one. */
export function readForm(field: Field, entry: FormEntry, original?: unknown): FormReading {
  const reader = new FormReader();
  const value = reader.read(field, entry, { name: ROOT_NAME, path: '' }, original);
  return { value, problems: reader.problems, places: reader.places };
}

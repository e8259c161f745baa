// What a form holds while it is being filled in. It is plain JSON, so a card can store it.
import { readObject } from '../../protocol/read-fields.js';
import { deepEqual, toText } from '../../util/json.js';
import type { Field, Option } from './fields.js';

/**
 * What is entered in a field: the text of its control, or a list. A choice is the index of its option. A group
 * lists its fields' entries, and a union the index of its branch and then an entry for each branch.
 */
export type FormEntry = string | FormEntry[];

export const CHECKED = '0';
export const UNCHECKED = '1';

/** Entries come back from a store, so each is taken for what its field needs. */
export const textIn = (entry: FormEntry | undefined): string => (typeof entry === 'string' ? entry : '');
export const listIn = (entry: FormEntry | undefined): FormEntry[] => (Array.isArray(entry) ? entry : []);

function indexOf(options: Option[], value: unknown): string {
  const index = options.findIndex((option) => deepEqual(option.value, value));
  return index < 0 ? '' : String(index);
}

/** A moment as a `datetime-local` input shows it, which is in the person's time zone. */
function toLocalTime(text: string): string {
  const date = new Date(text);
  if (Number.isNaN(date.getTime())) return '';
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** Whether a value belongs to a branch of a union: it has the branch's constants and required properties. */
function fitsBranch(branch: Field, value: unknown): boolean {
  const object = readObject(value);
  if (!object || branch.kind !== 'group') return false;
  return branch.fields.every(({ kind, key, schema, required }) =>
    kind === 'constant' ? object[key] === schema.const : !required || key in object,
  );
}

/** Whether a field has a valid value before anyone touches it, as a tick box has, or an object of defaults. */
export function startsFilled(field: Field): boolean {
  if ((field.schema.default ?? undefined) !== undefined) return true;
  if (field.kind !== 'group') return field.kind === 'boolean' && !field.nullable;
  const shown = field.fields.filter(({ kind }) => kind !== 'constant');
  const needed = shown.filter(({ required, nullable }) => required && !nullable);
  return shown.some(startsFilled) && needed.every(startsFilled);
}

/** The entry that shows a value, or else the field's default. */
export function entryOf(field: Field, given?: unknown): FormEntry {
  const value = (given === undefined ? field.schema.default : given) ?? undefined;
  switch (field.kind) {
    case 'constant':
      return '';
    case 'boolean':
      if (value === undefined && field.nullable) return '';
      return value ? CHECKED : UNCHECKED;
    case 'choice':
      return indexOf(field.options, value);
    case 'choices':
      return [value].flat().flatMap((item) => indexOf(field.options, item) || []);
    case 'list':
      if (Array.isArray(value) && value.length) return value.map((item) => entryOf(field.item, item));
      // An empty list offers a first row, unless that row would be an item that nobody asked for.
      return startsFilled(field.item) ? [] : [entryOf(field.item)];
    case 'group':
      return field.fields.map((child) => entryOf(child, readObject(value)?.[child.key]));
    case 'union': {
      const index = field.fields.findIndex((branch) => fitsBranch(branch, value));
      const entries = field.fields.map((branch, i) => entryOf(branch, i === index ? value : undefined));
      return [index < 0 ? '' : String(index), ...entries];
    }
    case 'json':
      return JSON.stringify(value, null, 2) ?? '';
    default:
      return field.schema.format === 'date-time' ? toLocalTime(toText(value)) : toText(value);
  }
}

export const isSecret = ({ schema }: Field): boolean =>
  schema.format === 'password' || schema.writeOnly === true;

/**
 * The entry as it may be stored: with no password that a person typed. One that is still as in `initial` came with
 * the call or the schema, which are stored anyway.
 */
export function withoutSecrets(field: Field, entry: FormEntry, initial?: FormEntry): FormEntry {
  if (isSecret(field)) return deepEqual(entry, initial) ? entry : '';
  const initials = listIn(initial);
  if (field.kind === 'list')
    return listIn(entry).map((item, index) => withoutSecrets(field.item, item, initials[index]));
  if (field.kind !== 'group' && field.kind !== 'union') return entry;
  const offset = field.kind === 'union' ? 1 : 0;
  return listIn(entry).map((item, index) => {
    const child = field.fields[index - offset];
    return child ? withoutSecrets(child, item, initials[index]) : item;
  });
}

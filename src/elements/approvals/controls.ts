// Draws the fields of a form, each with the control that fits it.
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { CHECKED, entryOf, type FormEntry, isSecret, listIn, textIn } from '../../core/forms/entries.js';
import type { Field } from '../../core/forms/fields.js';
import { childName } from '../../core/forms/read-form.js';
import type { ChatLabels } from '../labels.js';
import { iconButton } from '../shared/buttons.js';
import { icon, icons } from '../shared/icons.js';
import { withName } from '../shared/labels.js';

export interface FormContext {
  labels: ChatLabels;
  /** Makes the ids of this form differ from those of the chat's other forms. */
  idPrefix: string;
  /** By the name of the field. */
  errors: ReadonlyMap<string, string>;
  /** Adds or removes rows of the list with this name. */
  changeRows(name: string, change: (rows: FormEntry[]) => FormEntry[]): void;
}

/** One field at its place in a form. */
interface Placed {
  field: Field;
  entry: FormEntry | undefined;
  name: string;
  form: FormContext;
  /** A row of a list shows no label of its own. */
  isRow?: boolean;
}

const INPUT_TYPES = new Map<unknown, string>([
  ['email', 'email'],
  ['uri', 'url'],
  ['date', 'date'],
  ['time', 'time'],
  ['date-time', 'datetime-local'],
]);

const idOf = ({ form, name }: Placed): string => `${form.idPrefix}-${name}`;
const isInvalid = ({ form, name }: Placed): boolean => form.errors.has(name);
const describedBy = (placed: Placed): string => `${idOf(placed)}-hint ${idOf(placed)}-error`;
const isRequired = ({ field }: Placed): boolean => field.required && !field.nullable;

function caption(placed: Placed): TemplateResult {
  const { field, form } = placed;
  const optional = html` <span class="optional">(${form.labels.fieldOptional})</span>`;
  return html`${field.label}${isRequired(placed) ? nothing : optional}`;
}

const hint = (placed: Placed): TemplateResult =>
  html`<small id="${idOf(placed)}-hint" dir="auto" ?hidden=${!placed.field.hint}
    >${placed.field.hint}</small
  >`;

function error(placed: Placed): unknown {
  const text = placed.form.errors.get(placed.name);
  return text ? html`<small id="${idOf(placed)}-error" role="alert">${text}</small>` : nothing;
}

function select(placed: Placed, titles: string[], chosen: string): TemplateResult {
  const option = (title: string, index: number): TemplateResult =>
    html`<option value=${index} .selected=${live(String(index) === chosen)}>${title}</option>`;
  return html`<select
    id=${idOf(placed)}
    name=${placed.name}
    ?required=${isRequired(placed)}
    aria-invalid=${isInvalid(placed)}
    aria-describedby=${describedBy(placed)}
  >
    <option value="" .selected=${live(!chosen)}></option>
    ${titles.map(option)}
  </select>`;
}

function inputType(field: Field): string {
  if (field.kind === 'number') return 'number';
  return isSecret(field) ? 'password' : (INPUT_TYPES.get(field.schema.format) ?? 'text');
}

const input = (placed: Placed): TemplateResult =>
  html`<input
    id=${idOf(placed)}
    name=${placed.name}
    type=${inputType(placed.field)}
    step=${placed.field.kind === 'number' && placed.field.schema.type !== 'integer' ? 'any' : nothing}
    dir="auto"
    .value=${live(textIn(placed.entry))}
    ?required=${isRequired(placed)}
    aria-invalid=${isInvalid(placed)}
    aria-describedby=${describedBy(placed)}
  />`;

const textArea = (placed: Placed): TemplateResult =>
  html`<textarea
    id=${idOf(placed)}
    name=${placed.name}
    rows="4"
    dir="auto"
    placeholder=${placed.field.kind === 'json' ? 'JSON' : nothing}
    .value=${live(textIn(placed.entry))}
    ?required=${isRequired(placed)}
    aria-invalid=${isInvalid(placed)}
    aria-describedby=${describedBy(placed)}
  ></textarea>`;

function control(placed: Placed): TemplateResult {
  const { field, entry, form } = placed;
  if (field.kind === 'boolean') return select(placed, [form.labels.yes, form.labels.no], textIn(entry));
  if (field.kind === 'choice') {
    const titles = field.options.map(({ title }) => title);
    return select(placed, titles, textIn(entry));
  }
  return field.kind === 'json' || field.multiline ? textArea(placed) : input(placed);
}

const labelled = (placed: Placed, content: TemplateResult): TemplateResult =>
  html`<div class="field">
    <label for=${idOf(placed)} class=${placed.isRow ? 'unseen' : ''}>${caption(placed)}</label>
    ${hint(placed)}${content}${error(placed)}
  </div>`;

const fieldset = (placed: Placed, content: unknown): TemplateResult =>
  html`<fieldset name=${placed.name} aria-describedby=${describedBy(placed)}>
    <legend>${caption(placed)}</legend>
    ${hint(placed)}${content}${error(placed)}
  </fieldset>`;

const checkbox = (name: string, value: string, checked: boolean, text: unknown): TemplateResult =>
  html`<label class="tick">
    <input type="checkbox" name=${name} value=${value} .checked=${live(checked)} /><span>${text}</span>
  </label>`;

function list(placed: Placed, item: Field): TemplateResult {
  const { field, entry, name, form } = placed;
  const row = (rowEntry: FormEntry, index: number): TemplateResult => {
    const label = `${field.label} ${index + 1}`;
    const remove = (): void => form.changeRows(name, (rows) => rows.filter((_, other) => other !== index));
    return html`<div class="list-row">
      ${drawField({ field: { ...item, label }, entry: rowEntry, name: childName(name, index), form, isRow: true })}
      ${iconButton(icons.close, withName(form.labels.removeItem, label), remove)}
    </div>`;
  };
  const add = (): void => form.changeRows(name, (rows) => [...rows, entryOf(item)]);
  const addButton = html`<button type="button" class="quiet add" @click=${add}>
    ${icon(icons.plus)}${form.labels.addItem}
  </button>`;
  return fieldset(placed, [listIn(entry).map(row), addButton]);
}

function union(placed: Placed, branches: Field[]): TemplateResult {
  const [choice, ...entries] = listIn(placed.entry);
  const index = Number(textIn(choice) || -1);
  const branch = branches[index];
  const titles = branches.map(({ label }) => label);
  const name = childName(placed.name, index + 1);
  return html`${labelled(placed, select(placed, titles, textIn(choice)))}
  ${branch ? html`<div class="nested">${drawFields(branch, entries[index], name, placed.form)}</div>` : nothing}`;
}

function drawField(placed: Placed): unknown {
  const { field, entry, name, form } = placed;
  switch (field.kind) {
    case 'constant':
      return nothing;
    case 'group':
      return fieldset(placed, html`<div class="nested">${drawFields(field, entry, name, form)}</div>`);
    case 'union':
      return union(placed, field.fields);
    case 'list':
      return list(placed, field.item);
    case 'choices': {
      const ticks = field.options.map(({ title }, index) =>
        checkbox(name, String(index), listIn(entry).includes(String(index)), title),
      );
      return fieldset(placed, ticks);
    }
    default:
      if (field.kind !== 'boolean' || field.nullable) return labelled(placed, control(placed));
      return html`<div class="field">
        ${checkbox(name, CHECKED, entry === CHECKED, [field.label, hint(placed)])}${error(placed)}
      </div>`;
  }
}

/** The fields of a group with no frame around them, or else the one field. */
export function drawFields(
  field: Field,
  entry: FormEntry | undefined,
  name: string,
  form: FormContext,
): unknown {
  if (field.kind !== 'group') return drawField({ field, entry, name, form });
  return field.fields.map((child, index) =>
    drawField({ field: child, entry: listIn(entry)[index], name: childName(name, index), form }),
  );
}

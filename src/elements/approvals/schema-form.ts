import { html, nothing, type TemplateResult } from 'lit';
import { isObject, type JsonObject, nonEmpty, toText, tryParse } from '../../util/json.js';

/** One input of a form that was made from a JSON Schema. */
export interface Field {
  /** The property that it fills. A schema that is not an object has one field, without a key. */
  key?: string;
  label: string;
  schema: JsonObject;
  required: boolean;
}

interface Choice {
  value: unknown;
  title: string;
}

const INPUT_TYPES = new Map([
  ['email', 'email'],
  ['uri', 'url'],
  ['date', 'date'],
]);

const asSchema = (value: unknown): JsonObject => (isObject(value) ? value : {});

/** Pydantic writes an optional value as `anyOf` its type and null. */
function withoutNull(schema: JsonObject): JsonObject {
  const types = [schema.type].flat().filter((type) => type !== 'null');
  const branches = Array.isArray(schema.anyOf)
    ? schema.anyOf.map(asSchema).filter(({ type }) => type !== 'null')
    : [];
  return {
    ...schema,
    type: types.length === 1 ? types[0] : undefined,
    ...(branches.length === 1 && branches[0]),
  };
}

function choicesOf(schema: JsonObject): Choice[] | undefined {
  if (Array.isArray(schema.enum)) return schema.enum.map((value) => ({ value, title: toText(value) }));
  const branches = schema.oneOf ?? schema.anyOf;
  if (!Array.isArray(branches) || !branches.every((branch) => 'const' in asSchema(branch))) return undefined;
  return branches.map((branch: JsonObject) => ({
    value: branch.const,
    title: toText(branch.title ?? branch.const),
  }));
}

/** Turns `startDate` or `start_date` into "Start date". */
const humanize = (key: string): string =>
  key
    .replace(
      /([a-z])([A-Z])(?![A-Z])/g,
      (_, before: string, upper: string) => `${before} ${upper.toLowerCase()}`,
    )
    .replace(/[_-]+/g, ' ')
    .replace(/^./, (first) => first.toUpperCase());

/** The fields for a schema: one for each property of an object, or else one with the given label. */
export function fieldsOf(schema: JsonObject, label: string): Field[] {
  if (!isObject(schema.properties))
    return [{ label: nonEmpty(schema.title) ?? label, schema: withoutNull(schema), required: true }];
  return Object.entries(schema.properties).map(([key, property]) => ({
    key,
    label: nonEmpty(asSchema(property).title) ?? humanize(key),
    schema: withoutNull(asSchema(property)),
    required: Array.isArray(schema.required) && schema.required.includes(key),
  }));
}

/** Inputs are named by position: a name from the agent could shadow a member of the form. */
const nameAt = (index: number): string => `field-${index}`;

const numberOrNothing = (value: unknown): number | typeof nothing =>
  typeof value === 'number' ? value : nothing;

function control({ schema, required }: Field, name: string): TemplateResult {
  const choices = choicesOf(schema);
  const initial = toText(schema.default ?? undefined);
  if (choices) {
    return html`<select name=${name} ?required=${required}>
      <option value=""></option>
      ${choices.map(({ value, title }, index) => html`<option value=${index} ?selected=${value === schema.default}>${title}</option>`)}
    </select>`;
  }
  if (schema.type === 'number' || schema.type === 'integer') {
    return html`<input
      type="number"
      name=${name}
      value=${initial}
      step=${schema.type === 'integer' ? 1 : 'any'}
      min=${numberOrNothing(schema.minimum)}
      max=${numberOrNothing(schema.maximum)}
      ?required=${required}
    />`;
  }
  if (schema.type === 'string') {
    const type = INPUT_TYPES.get(schema.format as string) ?? 'text';
    return html`<input type=${type} name=${name} value=${initial} dir="auto" ?required=${required} />`;
  }
  return html`<textarea
    name=${name}
    rows="3"
    placeholder="JSON"
    .defaultValue=${initial}
    ?required=${required}
  ></textarea>`;
}

const checkbox = (name: string, value: number, checked: boolean, text: unknown): TemplateResult =>
  html`<label class="tick"
    ><input type="checkbox" name=${name} value=${value} ?checked=${checked} /><span>${text}</span></label
  >`;

export function renderField(field: Field, index: number): TemplateResult {
  const { label, schema } = field;
  const name = nameAt(index);
  const hint = nonEmpty(schema.description);
  const text = html`${label}${hint ? html`<small>${hint}</small>` : nothing}`;
  if (schema.type === 'boolean') return checkbox(name, 0, schema.default === true, text);
  const itemChoices = choicesOf(asSchema(schema.items));
  if (!itemChoices) return html`<label><span>${text}</span>${control(field, name)}</label>`;
  return html`<fieldset>
    <legend>${text}</legend>
    ${itemChoices.map(({ value, title }, i) => checkbox(name, i, [schema.default].flat().includes(value), title))}
  </fieldset>`;
}

/** What was entered in a field, or `undefined` for nothing. Malformed JSON throws, with `invalidJson` as the message. */
export function readField({ schema }: Field, index: number, data: FormData, invalidJson: string): unknown {
  const entered = data.getAll(nameAt(index)) as string[];
  if (schema.type === 'boolean') return entered.length > 0;
  const itemChoices = choicesOf(asSchema(schema.items));
  if (itemChoices) return entered.map((position) => itemChoices[Number(position)]!.value);
  const [text] = entered;
  if (!text) return undefined;
  const choices = choicesOf(schema);
  if (choices) return choices[Number(text)]!.value;
  if (schema.type === 'number' || schema.type === 'integer') return Number(text);
  const value = schema.type === 'string' ? text : tryParse(text);
  if (value !== undefined) return value;
  // A schema that names no type accepts plain text.
  if (!schema.type) return text;
  throw new SyntaxError(invalidJson);
}

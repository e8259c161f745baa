import { isObject, nonEmpty } from '../../util/json.js';
import { isStandardSchema } from '../schema/types.js';

const isFunction = (value: unknown): boolean => typeof value === 'function';

const isRender = (value: unknown): boolean =>
  typeof value === 'function' ||
  (typeof value === 'string' && /^[a-z][^\sA-Z<>]*-[^\sA-Z<>]*$/.test(value)) ||
  (isObject(value) && typeof value.mount === 'function');

// An object that holds schemas is a shape that lacks its `z.object()`.
const isSchema = (value: unknown): boolean =>
  isStandardSchema(value) || (isObject(value) && !Object.values(value).some(isStandardSchema));

const isSchemeList = (value: unknown): boolean =>
  Array.isArray(value) && value.every((item) => typeof item === 'string' && /^[a-z][a-z\d+.-]*$/i.test(item));

const isOneOf =
  (...allowed: unknown[]) =>
  (value: unknown): boolean =>
    allowed.includes(value);

type Rule = [test: (value: unknown) => unknown, expected: string];
const name: Rule = [nonEmpty, 'a string that is not empty'];
const render: Rule = [isRender, "a function, or a custom element's tag name or class"];
const schema: Rule = [isSchema, 'a Standard Schema such as z.object({…}), or a JSON Schema'];
const RULES = {
  name,
  activityType: name,
  language: [(value) => typeof value === 'string' && /^\S+$/.test(value), 'one word, such as "mermaid"'],
  match: [(value) => typeof value === 'function', 'a function'],
  schemes: [isSchemeList, 'an array of schemes without their colons, such as ["source"]'],
  position: [isOneOf('before', 'after', 'actions'), '"before", "after" or "actions"'],
  role: [isOneOf('user', 'assistant'), '"user" or "assistant"'],
  character: [(value) => typeof value === 'string' && /^\S$/u.test(value), 'one character, such as "/"'],
  search: [isFunction, 'a function'],
  description: [(value) => typeof value === 'string', 'a string'],
  parameters: schema,
  resultSchema: schema,
  title: [(value) => typeof value === 'string' || isFunction(value), 'a string or a function'],
  isError: [isFunction, 'a function'],
  handler: [isFunction, 'a function'],
  render,
  renderError: render,
  renderApproval: render,
  needsApproval: [(value) => typeof value === 'boolean' || isFunction(value), 'a boolean or a function'],
} satisfies Record<string, Rule>;

/** Throws a `TypeError` that names the first field of a registration that is missing or malformed. */
export function checkConfig(method: string, config: unknown, ...required: (keyof typeof RULES)[]): void {
  if (!isObject(config)) throw new TypeError(`${method} takes an object with ${required.join(' and ')}.`);
  for (const [field, [test, expected]] of Object.entries(RULES)) {
    const wanted = config[field] !== undefined || (required as string[]).includes(field);
    if (wanted && !test(config[field])) {
      throw new TypeError(`${method}(${nonEmpty(config.name) ?? ''}): "${field}" must be ${expected}.`);
    }
  }
}

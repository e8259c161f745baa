// Repairs the two mistakes of a model that have only one possible reading. Nothing else is guessed.
import { isObject, isTooDeep, type JsonObject, toPlain, tryParse } from '../../util/json.js';
import type { Checked, Schema } from './types.js';
import { validate } from './validate.js';

type Outcome = Checked | Promise<Checked>;

const andThen = (outcome: Outcome, next: (checked: Checked) => Outcome): Outcome =>
  outcome instanceof Promise ? outcome.then(next) : next(outcome);

/** The field of that name, if the value has one of its own. */
const fieldOf = (value: unknown, key: string): unknown =>
  Object.hasOwn(Object(value), key) ? (value as JsonObject)[key] : undefined;

/** Changes the field that a schema refused, and says how. Returns `undefined` if there is no repair for it. */
function repairField(args: JsonObject, path: readonly string[]): string | undefined {
  const parent = path.slice(0, -1).reduce<unknown>(fieldOf, args);
  const key = path.at(-1);
  if (key === undefined || !isObject(parent)) return undefined;
  const value = fieldOf(parent, key);

  // In strict mode, a model cannot leave out an optional field.
  if (value === null) {
    delete parent[key];
    return `"${path.join('.')}" was null and is left out`;
  }
  const isEncoded = typeof value === 'string' && /^\s*[[{]/.test(value) && !isTooDeep(value);
  const decoded = isEncoded ? tryParse(value) : undefined;
  if (decoded === undefined) return undefined;
  parent[key] = decoded;
  return `"${path.join('.')}" was JSON in a string and is parsed`;
}

/** Validates a call's arguments. Those that fail are repaired, but only if the schema accepts the outcome. */
export function validateArguments(schema: Schema, args: JsonObject): Outcome {
  return andThen(validate(schema, args), (checked) => {
    if (!checked.paths) return checked;
    const repaired = toPlain(args);
    const repairs = checked.paths.flatMap((path) => repairField(repaired, path) ?? []);
    if (!repairs.length) return checked;
    return andThen(validate(schema, repaired), (again) =>
      again.error === undefined ? { value: again.value, repairs } : checked,
    );
  });
}

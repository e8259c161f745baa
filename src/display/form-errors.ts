// Puts what is wrong with a form into plain words, each at its field.
import { type FieldProblem, otherProblem } from '../core/forms/problems.js';
import type { FormReading } from '../core/forms/read-form.js';
import { formatLabel, type Localized, type PluralLabel } from '../locales/format.js';

/** The words for each problem. `{limit}` stands for the number that the schema asks for. */
type ProblemLabels = Localized & Record<FieldProblem['code'], string | PluralLabel>;

/** The name under which an error goes that belongs to no field. */
export const WHOLE_FORM = '';

const inWords = ({ code, limit }: FieldProblem, labels: ProblemLabels): string =>
  formatLabel(labels, code, { limit });

export const problemsInWords = ({ problems }: FormReading, labels: ProblemLabels): Map<string, string> =>
  new Map([...problems].map(([name, problem]) => [name, inWords(problem, labels)]));

/**
 * Splits a validator's report, whose lines begin with a path. With `keepsWording` its own words are shown, because
 * a host's schema may carry messages that were written for people.
 */
export function reportInWords(
  report: string,
  { places }: FormReading,
  labels: ProblemLabels,
  keepsWording: boolean,
): Map<string, string> {
  const errors = new Map<string, string>();
  const others: string[] = [];
  for (const line of report.split('; ')) {
    const [, path = '', message = line] = /^(.+?): (.*)$/s.exec(line) ?? [];
    const place = places.get(path) ?? places.get('');
    // The validator also names each object and reference on its way to the value that is wrong.
    if (!place || place.field.kind === 'group') {
      others.push(line);
      continue;
    }
    const isPlain =
      keepsWording && !/^(Invalid (string|input|email|URL)|Instance|String|A subschema)\b/.test(message);
    if (!errors.has(place.name)) {
      errors.set(place.name, isPlain ? message : inWords(otherProblem(place.field.schema), labels));
    }
  }
  // A list is named too when one of its rows is wrong.
  for (const name of errors.keys()) {
    if ([...errors.keys()].some((other) => other.startsWith(`${name}-`))) errors.delete(name);
  }
  if (!errors.size) errors.set(WHOLE_FORM, others.join('\n'));
  return errors;
}

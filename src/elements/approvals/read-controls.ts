import { CHECKED, type FormEntry, listIn, textIn, UNCHECKED } from '../../core/forms/entries.js';
import type { Field } from '../../core/forms/fields.js';
import { childName } from '../../core/forms/read-form.js';

/** A control tidies the text that it is given, such as its line endings. That is no edit by the person. */
function isUnchanged(control: unknown, given: string): boolean {
  if (!(control instanceof HTMLInputElement || control instanceof HTMLTextAreaElement)) return false;
  const copy = control.cloneNode() as typeof control;
  copy.value = given;
  return !!control.value && copy.value === control.value;
}

/** What the controls of a field hold now. `previous` gives the number of rows, and all that has no control. */
export function readControls(
  field: Field,
  name: string,
  form: HTMLFormElement,
  previous: FormEntry | undefined,
  data = new FormData(form),
): FormEntry {
  const entries = listIn(previous);
  const readChild = (child: Field, index: number): FormEntry =>
    readControls(child, childName(name, index), form, entries[index], data);
  const text = data.get(name) as string | null;

  switch (field.kind) {
    case 'group':
      return field.fields.map(readChild);
    case 'list':
      return entries.map((_, index) => readChild(field.item, index));
    case 'choices':
      return data.getAll(name) as string[];
    case 'boolean':
      if (field.nullable) return text ?? '';
      return text === null ? UNCHECKED : CHECKED;
    case 'union': {
      const drawn = entries[0];
      const readBranch = (branch: Field, index: number): FormEntry =>
        String(index) === drawn ? readChild(branch, index + 1) : (entries[index + 1] ?? []);
      return [text ?? '', ...field.fields.map(readBranch)];
    }
    default: {
      const given = textIn(previous);
      if (text === given || isUnchanged(form.elements.namedItem(name), given)) return given;
      return text ?? '';
    }
  }
}

import { CHECKED, type FormEntry, listIn, UNCHECKED } from '../../core/forms/entries.js';
import type { Field } from '../../core/forms/fields.js';
import { childName } from '../../core/forms/read-form.js';

/** What the controls of a field hold now. `previous` gives the number of rows, and all that has no control. */
export function readControls(
  field: Field,
  name: string,
  data: FormData,
  previous: FormEntry | undefined,
): FormEntry {
  const entries = listIn(previous);
  const readChild = (child: Field, index: number): FormEntry =>
    readControls(child, childName(name, index), data, entries[index]);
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
    default:
      return text ?? '';
  }
}

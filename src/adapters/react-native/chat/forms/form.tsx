import { type ReactElement, type ReactNode, useState } from 'react';
import { View } from 'react-native';
import { entryOf, type FormEntry, withoutSecrets } from '../../../../core/forms/entries.js';
import { problemsInWords, reportInWords, WHOLE_FORM } from '../../../../display/form-errors.js';
import { type FormSpec, rootField, type SubmitValue } from '../../../../core/forms/questions.js';
import { readForm, ROOT_NAME } from '../../../../core/forms/read-form.js';
import { readObject } from '../../../../protocol/read-fields.js';
import { type JsonObject, nonEmpty } from '../../../../util/json.js';
import { useChat } from '../context.js';
import { Alert } from '../shared/alert.js';
import { ButtonRow } from '../shared/buttons.js';
import { useTypography } from '../shared/typography.js';
import { Input } from './controls.js';
import { Fields } from './fields.js';
import { useFormStyles } from './styles.js';

/** What the buttons of a form can do. */
export interface FormActions {
  /** Checks the fields, and passes their value on. */
  submit(onValue: SubmitValue): void;
  /** The value of the fields as they are, unchecked. */
  peek(): unknown;
  /** What was typed as the reason for declining. */
  reason: string;
}

interface FormProps {
  spec: FormSpec;
  /** What `onSave` was last given, perhaps before a restart, or before the list let go of this turn. */
  saved: unknown;
  onSave(typed: JsonObject): void;
  buttons(actions: FormActions): ReactNode;
}

/** A form for a JSON Schema. It reads `spec` and `saved` once, so another question needs another `key`. */
export function Form({ spec, saved, onSave, buttons }: FormProps): ReactElement {
  const { labels } = useChat();
  const styles = useFormStyles();
  const type = useTypography();
  const { schema, original, hasReason } = spec;
  const [field] = useState(() => rootField(spec, labels.answer));
  const [typed, setTyped] = useState(() => ({
    entry: (readObject(saved)?.entry as FormEntry | undefined) ?? entryOf(field, original),
    reason: nonEmpty(readObject(saved)?.reason) ?? '',
  }));
  const [errors, setErrors] = useState<ReadonlyMap<string, string>>(new Map());

  function save({ entry = typed.entry, reason = typed.reason }: Partial<typeof typed>): void {
    setTyped({ entry, reason });
    onSave({ entry: schema && withoutSecrets(field, entry, entryOf(field, original)), reason });
  }

  function changeEntry(entry: FormEntry, changedName: string): void {
    // The rows of a list may have moved, so their errors go with the list's.
    const isChanged = (name: string): boolean => name === changedName || name.startsWith(`${changedName}-`);
    setErrors(new Map([...errors].filter(([name]) => !isChanged(name))));
    save({ entry });
  }

  async function submit(onValue: SubmitValue): Promise<void> {
    const reading = readForm(field, typed.entry, original);
    setErrors(problemsInWords(reading, labels));
    if (reading.problems.size) return;
    const report = await onValue(reading.value);
    if (report !== undefined) setErrors(reportInWords(report, reading, labels, original !== undefined));
  }

  const peek = (): unknown => readForm(field, typed.entry, original).value;
  const formError = errors.get(WHOLE_FORM);
  return (
    <View style={styles.form}>
      <Fields field={field} entry={typed.entry} name={ROOT_NAME} errors={errors} onChange={changeEntry} />
      {formError ? <Alert text={formError} style={[type.small, type.danger]} /> : null}
      {hasReason && (
        <Input
          aria-label={labels.declineReason}
          placeholder={labels.declineReason}
          value={typed.reason}
          onChangeText={(reason) => save({ reason })}
        />
      )}
      <ButtonRow>{buttons({ submit, peek, reason: typed.reason })}</ButtonRow>
    </View>
  );
}

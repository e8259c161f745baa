// Draws the fields of a form, each with the control that fits it.
import type { ReactElement, ReactNode } from 'react';
import { Text, View } from 'react-native';
import {
  CHECKED,
  entryOf,
  type FormEntry,
  listIn,
  textIn,
  UNCHECKED,
} from '../../../../core/forms/entries.js';
import type { Field } from '../../../../core/forms/fields.js';
import { childName } from '../../../../core/forms/read-form.js';
import { withName } from '../../../../elements/shared/labels.js';
import { useChat } from '../context.js';
import { Alert } from '../shared/alert.js';
import { Button, ButtonRow, IconButton } from '../shared/buttons.js';
import { useTypography } from '../shared/typography.js';
import { Choice, Input, inputPropsOf, Tick } from './controls.js';
import { useFormStyles } from './styles.js';

/** One field at its place in a form. */
interface FieldProps {
  field: Field;
  entry: FormEntry | undefined;
  name: string;
  /** By the name of the field. */
  errors: ReadonlyMap<string, string>;
  /** Takes this field's new entry, and the name of the field within it that was changed. */
  onChange(entry: FormEntry, changedName: string): void;
}

/** The props of the field whose entry is at an index of its parent's. */
function childProps({ entry, name, errors, onChange }: FieldProps, field: Field, index: number): FieldProps {
  const replace = (child: FormEntry, changedName: string): void => {
    const entries = [...listIn(entry)];
    entries[index] = child;
    onChange(entries, changedName);
  };
  return { field, errors, entry: listIn(entry)[index], name: childName(name, index), onChange: replace };
}

function Rows({ item, ...list }: FieldProps & { item: Field }): ReactElement {
  const { labels } = useChat();
  const styles = useFormStyles();
  const rows = listIn(list.entry);
  const setRows = (changed: FormEntry[]): void => list.onChange(changed, list.name);
  return (
    <>
      {rows.map((_, index) => {
        const label = `${list.field.label} ${index + 1}`;
        const remove = (): void => setRows(rows.filter((_row, other) => other !== index));
        return (
          <View key={index} style={styles.row}>
            <View style={styles.grow}>
              <FieldView {...childProps(list, { ...item, label }, index)} isRow />
            </View>
            <IconButton icon="close" label={withName(labels.removeItem, label)} onPress={remove} />
          </View>
        );
      })}
      <ButtonRow>
        <Button kind="quiet" label={labels.addItem} onPress={() => setRows([...rows, entryOf(item)])} />
      </ButtonRow>
    </>
  );
}

/** A union's entry is the index of its branch, and then an entry for each branch. */
function Union({ branches, ...union }: FieldProps & { branches: Field[] }): ReactElement {
  const styles = useFormStyles();
  const [choice, ...entries] = listIn(union.entry);
  const index = Number(textIn(choice) || -1);
  const branch = branches[index];
  return (
    <>
      <Choice
        label={union.field.label}
        titles={branches.map(({ label }) => label)}
        chosen={textIn(choice)}
        onChange={(chosen) => union.onChange([chosen, ...entries], union.name)}
      />
      {branch && (
        <View style={styles.nested}>
          <Fields {...childProps(union, branch, index + 1)} />
        </View>
      )}
    </>
  );
}

function Control(props: FieldProps): ReactNode {
  const { labels } = useChat();
  const styles = useFormStyles();
  const { field, entry, name, errors } = props;
  const set = (changed: FormEntry): void => props.onChange(changed, name);
  const choice = (titles: string[]): ReactElement => (
    <Choice label={field.label} titles={titles} chosen={textIn(entry)} onChange={set} />
  );

  switch (field.kind) {
    case 'group':
      return (
        <View style={styles.nested}>
          <Fields {...props} />
        </View>
      );
    case 'union':
      return <Union {...props} branches={field.fields} />;
    case 'list':
      return <Rows {...props} item={field.item} />;
    case 'choice':
      return choice(field.options.map(({ title }) => title));
    case 'choices':
      return field.options.map(({ title }, index) => {
        const checked = listIn(entry).includes(String(index));
        const others = listIn(entry).filter((each) => each !== String(index));
        const toggle = (): void =>
          set(checked ? others : [...others, String(index)].sort((a, b) => Number(a) - Number(b)));
        return <Tick key={index} role="checkbox" title={title} checked={checked} onPress={toggle} />;
      });
    case 'boolean': {
      if (field.nullable) return choice([labels.yes, labels.no]);
      const checked = entry === CHECKED;
      return (
        <Tick
          role="checkbox"
          title={field.label}
          checked={checked}
          onPress={() => set(checked ? UNCHECKED : CHECKED)}
        />
      );
    }
    default:
      return (
        <Input
          {...inputPropsOf(field)}
          aria-label={field.label}
          accessibilityHint={errors.get(name) ?? field.hint}
          isInvalid={errors.has(name)}
          value={textIn(entry)}
          // A blank would be read as the number 0.
          onChangeText={(text) => set(field.kind === 'number' ? text.trim() : text)}
        />
      );
  }
}

/** A row of a list shows no label of its own, and a tick box has its label beside it. */
function FieldView({ isRow, ...props }: FieldProps & { isRow?: boolean }): ReactNode {
  const { labels } = useChat();
  const styles = useFormStyles();
  const type = useTypography();
  const { field, name, errors } = props;
  if (field.kind === 'constant') return null;

  const isTickBox = field.kind === 'boolean' && !field.nullable;
  const error = errors.get(name);
  return (
    <View style={styles.field}>
      {!isRow && !isTickBox && (
        <Text style={[type.label, type.strong]}>
          {field.label}
          {(!field.required || field.nullable) && (
            <Text style={[type.small, styles.optional]}> ({labels.fieldOptional})</Text>
          )}
        </Text>
      )}
      <Control {...props} />
      {field.hint ? <Text style={type.small}>{field.hint}</Text> : null}
      {error ? <Alert text={error} style={[type.small, type.danger]} /> : null}
    </View>
  );
}

/** The fields of a group with no frame around them, or else the one field. */
export function Fields(props: FieldProps): ReactNode {
  const { field } = props;
  if (field.kind !== 'group') return <FieldView {...props} />;
  return field.fields.map((child, index) => <FieldView key={index} {...childProps(props, child, index)} />);
}

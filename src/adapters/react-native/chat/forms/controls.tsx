import type { ReactElement } from 'react';
import { Platform, Pressable, Text, TextInput, type TextInputProps, View } from 'react-native';
import { isSecret } from '../../../../core/forms/entries.js';
import type { Field } from '../../../../core/forms/fields.js';
import { useChat } from '../context.js';
import { Icon } from '../shared/icon.js';
import { useTypography } from '../shared/typography.js';
import { useFormStyles } from './styles.js';

const VERBATIM: TextInputProps = { autoCapitalize: 'none', autoCorrect: false };

/** React Native has no date picker of its own, so a date is typed. */
const FORMATS = new Map<unknown, TextInputProps>([
  ['email', { ...VERBATIM, inputMode: 'email' }],
  ['uri', { ...VERBATIM, inputMode: 'url' }],
  ['date', { ...VERBATIM, placeholder: 'YYYY-MM-DD' }],
  ['time', { ...VERBATIM, placeholder: 'HH:MM' }],
  ['date-time', { ...VERBATIM, placeholder: 'YYYY-MM-DDTHH:MM' }],
]);

/** The numeric keyboard of iOS has no minus sign. */
const NUMBER: TextInputProps = {
  keyboardType: Platform.OS === 'ios' ? 'numbers-and-punctuation' : 'numeric',
};

/** The keyboard and the shape that fit a field. */
export function inputPropsOf(field: Field): TextInputProps {
  if (isSecret(field)) return { ...VERBATIM, secureTextEntry: true };
  if (field.kind === 'number') return NUMBER;
  if (field.kind === 'json') return { ...VERBATIM, multiline: true, placeholder: 'JSON' };
  return { multiline: field.multiline, ...FORMATS.get(field.schema.format) };
}

export function Input({ isInvalid, ...props }: TextInputProps & { isInvalid?: boolean }): ReactElement {
  const { theme } = useChat();
  const styles = useFormStyles();
  const type = useTypography();
  return (
    <TextInput
      placeholderTextColor={theme.muted}
      style={[type.label, styles.input, props.multiline && styles.multiline, isInvalid && styles.invalid]}
      {...props}
    />
  );
}

interface TickProps {
  role: 'checkbox' | 'radio';
  title: string;
  checked: boolean;
  onPress(): void;
}

export function Tick({ role, title, checked, onPress }: TickProps): ReactElement {
  const { theme } = useChat();
  const styles = useFormStyles();
  const type = useTypography();
  const mark = role === 'radio' ? <View style={styles.dot} /> : <Icon name="check" color={theme.onAccent} />;
  return (
    <Pressable role={role} aria-checked={checked} onPress={onPress} style={styles.option}>
      <View style={[styles.box, role === 'radio' && styles.round, checked && styles.ticked]}>
        {checked && mark}
      </View>
      <Text style={[type.label, type.shrink]}>{title}</Text>
    </Pressable>
  );
}

interface ChoiceProps {
  label: string;
  titles: string[];
  /** The index of the chosen title, or `''` for none. */
  chosen: string;
  onChange(chosen: string): void;
}

/** Pressing the chosen option clears it, which is how an optional field is left empty again. */
export function Choice({ label, titles, chosen, onChange }: ChoiceProps): ReactElement {
  return (
    <View role="radiogroup" aria-label={label}>
      {titles.map((title, index) => {
        const checked = String(index) === chosen;
        const toggle = (): void => onChange(checked ? '' : String(index));
        return <Tick key={index} role="radio" title={title} checked={checked} onPress={toggle} />;
      })}
    </View>
  );
}

import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { Pressable, StyleSheet, Text, View } from 'react-native';
import { themedStyles, useChat } from '../context.js';
import { Icon, type IconName } from './icon.js';
import { useTypography } from './typography.js';

/** With this around it, a button is the 44 points across that a finger needs. */
const HIT_SLOP = 4;
const HEIGHT = 36;
const COPIED_MS = 1500;

const useStyles = themedStyles((theme) =>
  StyleSheet.create({
    button: {
      minHeight: HEIGHT,
      maxWidth: '100%',
      justifyContent: 'center',
      borderRadius: theme.radius * 1.5,
    },
    icon: { width: HEIGHT, alignItems: 'center' },
    plain: {
      paddingHorizontal: 14,
      borderWidth: 1,
      borderColor: theme.border,
      backgroundColor: theme.background,
    },
    primary: { paddingHorizontal: 16, backgroundColor: theme.accent },
    quiet: { paddingHorizontal: 4 },
    plainText: { fontWeight: '500' },
    primaryText: { fontWeight: '500', color: theme.onAccent },
    quietText: { color: theme.accent },
    filled: { backgroundColor: theme.accent },
    pressed: { opacity: 0.6 },
    disabled: { opacity: 0.35 },
    row: { flexDirection: 'row', flexWrap: 'wrap', alignItems: 'center', gap: 8 },
  }),
);

interface ButtonProps {
  label: string;
  onPress(): void;
}

export function Button({
  label,
  onPress,
  kind = 'plain',
}: ButtonProps & { kind?: 'plain' | 'primary' | 'quiet' }): ReactElement {
  const styles = useStyles();
  const type = useTypography();
  return (
    <Pressable
      role="button"
      hitSlop={HIT_SLOP}
      onPress={() => onPress()}
      style={({ pressed }) => [styles.button, styles[kind], pressed && styles.pressed]}
    >
      <Text style={[type.label, styles[`${kind}Text`]]}>{label}</Text>
    </Pressable>
  );
}

interface IconButtonProps extends ButtonProps {
  icon: IconName;
  primary?: boolean;
  disabled?: boolean;
  /** Makes it a toggle. */
  checked?: boolean;
}

export function IconButton({
  icon,
  label,
  onPress,
  primary,
  disabled,
  checked,
}: IconButtonProps): ReactElement {
  const { theme } = useChat();
  const styles = useStyles();
  const plainColor = checked ? theme.accent : theme.muted;
  return (
    <Pressable
      role={checked === undefined ? 'button' : 'checkbox'}
      aria-label={label}
      aria-checked={checked}
      disabled={disabled}
      hitSlop={HIT_SLOP}
      onPress={() => onPress()}
      style={({ pressed }) => [
        styles.button,
        styles.icon,
        primary && styles.filled,
        pressed && styles.pressed,
        disabled && styles.disabled,
      ]}
    >
      <Icon name={icon} color={primary ? theme.onAccent : plainColor} />
    </Pressable>
  );
}

/** It is there only if the host has given the chat a clipboard. */
export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const { canCopy, commands, labels } = useChat();
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    if (!isCopied) return undefined;
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy(): Promise<void> {
    if (!(await commands.copy(text))) return;
    setCopied(true);
    commands.announce(labels.copied);
  }

  if (!canCopy) return null;
  return (
    <IconButton icon={isCopied ? 'check' : 'copy'} label={isCopied ? labels.copied : label} onPress={copy} />
  );
}

export function ButtonRow({ children }: { children: ReactNode }): ReactElement {
  return <View style={useStyles().row}>{children}</View>;
}

import type { ReactElement, ReactNode } from 'react';
import { StyleSheet, Text, View } from 'react-native';
import { themedStyles, useChat } from '../context.js';
import { Alert } from './alert.js';
import { Icon } from './icon.js';
import { useTypography } from './typography.js';

const useStyles = themedStyles((theme) =>
  StyleSheet.create({
    notice: {
      flexDirection: 'row',
      alignItems: 'center',
      gap: 10,
      paddingVertical: 8,
      paddingHorizontal: 12,
      borderRadius: theme.radius,
      backgroundColor: theme.surface,
    },
    text: { flex: 1 },
  }),
);

interface NoticeProps {
  title?: string;
  text: string;
  isError?: boolean;
  /** Its buttons. */
  children?: ReactNode;
}

export function Notice({ title, text, isError, children }: NoticeProps): ReactElement {
  const { theme } = useChat();
  const styles = useStyles();
  const type = useTypography();
  return (
    <View style={styles.notice}>
      <Icon name={isError ? 'warning' : 'wait'} color={isError ? theme.danger : theme.muted} />
      <View style={styles.text}>
        {title ? <Text style={[type.label, type.strong]}>{title}</Text> : null}
        <Alert text={text} style={type.label} />
      </View>
      {children}
    </View>
  );
}

import { StyleSheet } from 'react-native';
import { themedStyles } from '../context.js';

export const useFormStyles = themedStyles((theme) =>
  StyleSheet.create({
    form: { gap: 12 },
    field: { gap: 4 },
    optional: { fontWeight: 'normal' },
    nested: { gap: 12, paddingStart: 12, borderStartWidth: 1, borderColor: theme.border },
    input: {
      minHeight: 44,
      paddingVertical: 8,
      paddingHorizontal: 10,
      borderWidth: 1,
      borderColor: theme.muted,
      borderRadius: theme.radius / 1.5,
    },
    multiline: { minHeight: 96, textAlignVertical: 'top' },
    invalid: { borderColor: theme.danger },
    option: { flexDirection: 'row', alignItems: 'center', gap: 10, minHeight: 40 },
    box: {
      width: 22,
      height: 22,
      alignItems: 'center',
      justifyContent: 'center',
      borderWidth: 1,
      borderColor: theme.muted,
      borderRadius: 5,
    },
    round: { borderRadius: 11 },
    ticked: { borderColor: theme.accent, backgroundColor: theme.accent },
    dot: { width: 8, height: 8, borderRadius: 4, backgroundColor: theme.onAccent },
    row: { flexDirection: 'row', alignItems: 'center', gap: 4 },
    grow: { flex: 1 },
  }),
);

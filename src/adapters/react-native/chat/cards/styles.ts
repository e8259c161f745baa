import { StyleSheet } from 'react-native';
import { themedStyles } from '../context.js';

export const useCardStyles = themedStyles((theme) =>
  StyleSheet.create({
    stack: { gap: 6 },
    card: { borderWidth: 1, borderColor: theme.border, borderRadius: theme.radius },
    question: { gap: 10, padding: 12 },
    open: { borderColor: theme.accent },
    line: {
      flexDirection: 'row',
      alignItems: 'center',
      gap: 8,
      minHeight: 44,
      paddingHorizontal: 12,
      paddingVertical: 6,
    },
    grow: { flex: 1 },
    body: { gap: 4, paddingHorizontal: 12, paddingBottom: 10 },
    box: { padding: 10, borderRadius: theme.radius / 1.5, backgroundColor: theme.surface },
    header: {
      flexDirection: 'row',
      flexWrap: 'wrap',
      alignItems: 'center',
      justifyContent: 'space-between',
      columnGap: 8,
    },
    outcome: { flexDirection: 'row', flexWrap: 'wrap', alignItems: 'center', gap: 6 },
    nested: { gap: 6, paddingStart: 10, borderStartWidth: 1, borderColor: theme.border },
    inert: { opacity: 0.6, pointerEvents: 'none' },
  }),
);

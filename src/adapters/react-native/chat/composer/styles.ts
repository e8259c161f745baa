import { StyleSheet } from 'react-native';
import { themedStyles } from '../context.js';

export const useComposerStyles = themedStyles((theme) =>
  StyleSheet.create({
    dock: { gap: 8, paddingHorizontal: 12, paddingBottom: 12 },
    suggestions: { gap: 8 },
    composer: {
      gap: 4,
      padding: 6,
      borderWidth: 1,
      borderColor: theme.border,
      borderRadius: theme.radius * 2,
    },
    row: { flexDirection: 'row', alignItems: 'flex-end', gap: 4 },
    input: {
      flex: 1,
      minHeight: 36,
      maxHeight: 160,
      borderRadius: theme.radius * 1.5,
      paddingVertical: 6,
      paddingHorizontal: 8,
    },
    menu: { maxHeight: 200, borderWidth: 1, borderColor: theme.border, borderRadius: theme.radius },
    menuItem: { minHeight: 44, justifyContent: 'center', paddingVertical: 6, paddingHorizontal: 12 },
  }),
);

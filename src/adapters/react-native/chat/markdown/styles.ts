import { StyleSheet } from 'react-native';
import { themedStyles } from '../context.js';

export const useMarkdownStyles = themedStyles((theme) => {
  const heading = (scale: number) =>
    ({
      marginTop: 4,
      fontSize: theme.fontSize * scale,
      lineHeight: Math.round(theme.fontSize * scale * 1.35),
      fontWeight: '600',
    }) as const;
  return StyleSheet.create({
    blocks: { gap: 10 },
    close: { gap: 4 },
    h1: heading(1.4),
    h2: heading(1.25),
    h3: heading(1.1),
    h4: heading(1),
    strong: { fontWeight: '600' },
    emphasis: { fontStyle: 'italic' },
    strikethrough: { textDecorationLine: 'line-through' },
    inlineCode: { backgroundColor: theme.surface, lineHeight: Math.round(theme.fontSize * 1.5) },
    quote: { paddingStart: 12, borderStartWidth: 3, borderColor: theme.border },
    rule: { height: 1, marginVertical: 6, backgroundColor: theme.border },
    item: { flexDirection: 'row', gap: 8 },
    marker: { minWidth: 16, textAlign: 'center' },
    itemContent: { flex: 1 },
    code: { borderRadius: theme.radius, backgroundColor: theme.surface },
    codeHeader: {
      flexDirection: 'row',
      alignItems: 'center',
      justifyContent: 'space-between',
      paddingStart: 12,
      minHeight: 32,
      borderBottomWidth: 1,
      borderColor: theme.border,
    },
    codeLines: { flexDirection: 'column', padding: 12 },
    table: { borderWidth: 1, borderColor: theme.border, borderRadius: theme.radius / 2 },
    tableRows: { flexDirection: 'column', flexGrow: 1 },
    headerRow: { flexDirection: 'row', backgroundColor: theme.surface },
    row: { flexDirection: 'row', borderTopWidth: 1, borderColor: theme.border },
    cell: { flexGrow: 1, paddingVertical: 6, paddingHorizontal: 10 },
  });
});

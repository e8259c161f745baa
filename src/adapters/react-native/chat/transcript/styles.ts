import { StyleSheet } from 'react-native';
import { themedStyles } from '../context.js';

export const useTranscriptStyles = themedStyles((theme) =>
  StyleSheet.create({
    fill: { flex: 1 },
    // The list is upside down, so its end is the top of the screen, where a short thread belongs.
    content: { flexGrow: 1, justifyContent: 'flex-end', paddingVertical: 8, paddingHorizontal: 16 },
    empty: {
      position: 'absolute',
      top: 0,
      bottom: 0,
      start: 0,
      end: 0,
      alignItems: 'center',
      justifyContent: 'center',
      padding: 24,
      pointerEvents: 'box-none',
    },
    jump: {
      position: 'absolute',
      bottom: 8,
      alignSelf: 'center',
      borderWidth: 1,
      borderColor: theme.border,
      borderRadius: 20,
      backgroundColor: theme.background,
    },
    turn: { paddingVertical: 4 },
    user: { alignItems: 'flex-end', gap: 4 },
    bubble: {
      maxWidth: '85%',
      paddingVertical: 8,
      paddingHorizontal: 14,
      borderRadius: theme.radius * 1.5,
      backgroundColor: theme.surface,
    },
    part: { paddingVertical: 4 },
    hidden: { display: 'none' },
    inGroup: { paddingStart: 10, borderStartWidth: 1, borderColor: theme.border },
    reasoningLine: {
      flexDirection: 'row',
      alignItems: 'center',
      alignSelf: 'flex-start',
      gap: 4,
      minHeight: 32,
    },
    actions: { flexDirection: 'row', flexWrap: 'wrap', alignItems: 'center', marginHorizontal: -8 },
    userActions: { justifyContent: 'flex-end' },
    switcher: { flexDirection: 'row', flexWrap: 'wrap', flexShrink: 1, alignItems: 'center' },
    confirmation: { padding: 8 },
    editor: {
      gap: 8,
      padding: 10,
      borderWidth: 1,
      borderColor: theme.accent,
      borderRadius: theme.radius * 1.5,
    },
    editorButtons: { flexDirection: 'row', flexWrap: 'wrap', justifyContent: 'flex-end', gap: 8 },
    status: { gap: 8, paddingVertical: 4 },
    step: { flexDirection: 'row', alignItems: 'center', gap: 8 },
    working: { alignSelf: 'flex-start' },
  }),
);

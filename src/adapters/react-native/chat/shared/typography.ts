import { Platform, StyleSheet } from 'react-native';
import { themedStyles } from '../context.js';

const SYSTEM_MONO = Platform.OS === 'ios' ? 'Menlo' : 'monospace';

/** The text styles that every view uses. */
export const useTypography = themedStyles(({ text, muted, danger, accent, font, fontMono, fontSize }) => {
  const sized = (scale: number) => ({
    fontSize: fontSize * scale,
    lineHeight: Math.round(fontSize * scale * 1.5),
  });
  return StyleSheet.create({
    body: { ...sized(1), color: text, fontFamily: font },
    label: { ...sized(0.9), color: text, fontFamily: font },
    small: { ...sized(0.85), color: muted, fontFamily: font },
    code: { ...sized(0.85), color: text, fontFamily: fontMono ?? SYSTEM_MONO },
    strong: { fontWeight: '600' },
    muted: { color: muted },
    danger: { color: danger },
    link: { color: accent, textDecorationLine: 'underline' },
    shrink: { flexShrink: 1 },
  });
});

import { type ReactElement, useEffect } from 'react';
import { type StyleProp, Text, type TextStyle } from 'react-native';
import { useChat } from '../context.js';

/** A text that screen readers speak when it appears. On a device, the role alone does not make them. */
export function Alert({ text, style }: { text: string; style: StyleProp<TextStyle> }): ReactElement {
  const { commands } = useChat();
  useEffect(() => commands.announce(text), [commands, text]);
  return (
    <Text role="alert" style={style}>
      {text}
    </Text>
  );
}

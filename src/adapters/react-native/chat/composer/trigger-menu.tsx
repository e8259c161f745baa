import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Pressable, ScrollView, Text } from 'react-native';
import { TriggerList } from '../../../../core/composer/trigger-list.js';
import type { TriggerItem } from '../../../../core/composer/types.js';
import { useLatest } from '../../../react/use-registration.js';
import { useChat } from '../context.js';
import { useTypography } from '../shared/typography.js';
import { useComposerStyles } from './styles.js';

interface TriggerMenuProps {
  text: string;
  /** It is `undefined` while text is selected. */
  caret: number | undefined;
  write(text: string, caret: number): void;
}

/** The list that a trigger's character opens. */
export function TriggerMenu({ text, caret, write }: TriggerMenuProps): ReactNode {
  const { conversation } = useChat();
  const styles = useComposerStyles();
  const type = useTypography();
  const [items, setItems] = useState<readonly TriggerItem[]>([]);
  const latestWrite = useLatest(write);
  const list = useMemo(() => {
    const created: TriggerList = new TriggerList({
      triggerOf: (character) => conversation.scope.trigger(character),
      write: (newText, newCaret) => latestWrite.current(newText, newCaret),
      report: (code, message, cause) => conversation.report(code, message, cause),
      onChange: () => setItems(created.items),
    });
    return created;
  }, [conversation]);
  useEffect(() => list.follow(text, caret), [list, text, caret]);
  useEffect(() => () => list.follow('', undefined), [list]);

  function choose(index: number): void {
    list.activate(index);
    list.choose();
  }

  if (!items.length) return null;
  return (
    <ScrollView role="menu" keyboardShouldPersistTaps="always" style={styles.menu}>
      {items.map(({ label, description }, index) => (
        <Pressable key={index} role="menuitem" onPress={() => choose(index)} style={styles.menuItem}>
          <Text style={type.label}>{label}</Text>
          {description ? <Text style={type.small}>{description}</Text> : null}
        </Pressable>
      ))}
    </ScrollView>
  );
}

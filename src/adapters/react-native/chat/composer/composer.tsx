import { type ReactElement, useEffect, useState } from 'react';
import { Platform, TextInput, View } from 'react-native';
import { isUnderWay } from '../../../../display/turn-buttons.js';
import { useAgent } from '../../../react/use-agent.js';
import { useChat } from '../context.js';
import { IconButton } from '../shared/buttons.js';
import { FileList } from '../shared/files.js';
import { useTypography } from '../shared/typography.js';
import { useComposerStyles } from './styles.js';
import { TriggerMenu } from './trigger-menu.js';

/** A browser's text area starts two rows high. On a device, this prop would keep the field from growing. */
const ONE_ROW = Platform.OS === 'web' ? { rows: 1 } : {};

/** The box in which a message is written. It shows and edits the conversation's draft. */
export function Composer(): ReactElement {
  const { conversation, commands, labels, theme, canAttach } = useChat();
  const styles = useComposerStyles();
  const type = useTypography();
  const { agent } = useAgent({ agentId: conversation.agentId });
  const { text, attachments } = agent.draft;
  // The caret is kept as its distance from the end. Typing does not change that, so it holds until the field reports.
  const [caretFromEnd, setCaretFromEnd] = useState<number | undefined>(0);
  const caret = caretFromEnd === undefined ? undefined : Math.max(0, text.length - caretFromEnd);
  // This is set for one render only. A field whose selection is always controlled fights the keyboard.
  const [selection, setSelection] = useState<{ start: number; end: number }>();
  useEffect(() => setSelection(undefined), [selection]);

  function writeChoice(newText: string, newCaret: number): void {
    agent.setDraft({ text: newText });
    if (newCaret < newText.length) setSelection({ start: newCaret, end: newCaret });
  }

  function onSelect({ start, end }: { start: number; end: number }): void {
    setCaretFromEnd(start === end ? Math.max(0, conversation.draft.text.length - end) : undefined);
  }

  return (
    <>
      <TriggerMenu text={text} caret={caret} write={writeChoice} />
      <View style={styles.composer}>
        <FileList
          parts={attachments}
          uploads={agent.uploads.filter(({ messageId }) => !messageId)}
          onRemove={(removed) =>
            agent.setDraft({ attachments: attachments.filter((file) => file !== removed) })
          }
        />
        <View style={styles.row}>
          {canAttach && (
            <IconButton icon="plus" label={labels.attach} onPress={() => commands.pickFiles(labels)} />
          )}
          <TextInput
            multiline
            {...ONE_ROW}
            aria-label={labels.input}
            placeholder={labels.placeholder}
            placeholderTextColor={theme.muted}
            value={text}
            selection={selection}
            onChangeText={(newText) => agent.setDraft({ text: newText })}
            onSelectionChange={({ nativeEvent }) => onSelect(nativeEvent.selection)}
            style={[type.body, styles.input]}
          />
          {isUnderWay(agent.status) && <IconButton icon="stop" label={labels.stop} onPress={agent.stop} />}
          <IconButton
            icon="up"
            label={labels.send}
            primary={commands.canSendDraft}
            disabled={!commands.canSendDraft}
            onPress={() => commands.sendDraft()}
          />
        </View>
      </View>
    </>
  );
}

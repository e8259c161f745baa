import { type ReactElement, useState } from 'react';
import { Text, TextInput, View } from 'react-native';
import { messageOfDraft } from '../../../../core/content.js';
import type { Upload } from '../../../../core/uploads/types.js';
import type { Turn } from '../../../../core/view-model/types.js';
import type { ContentPart } from '../../../../protocol/types.js';
import { useChat } from '../context.js';
import { Button } from '../shared/buttons.js';
import { FileList } from '../shared/files.js';
import { useTypography } from '../shared/typography.js';
import { useTranscriptStyles } from './styles.js';

export const filesOf = ({ parts }: Turn): ContentPart[] =>
  parts.flatMap((part) => (part.type === 'file' ? part.file : []));

interface UserMessageProps {
  text: string;
  files: readonly ContentPart[];
  uploads?: readonly Upload[];
}

/** What the person wrote, as plain text. */
export function UserMessage({ text, files, uploads }: UserMessageProps): ReactElement {
  const styles = useTranscriptStyles();
  const type = useTypography();
  return (
    <View style={styles.user}>
      <FileList parts={files} uploads={uploads} />
      {text ? (
        <View style={styles.bubble}>
          <Text selectable style={type.body}>
            {text}
          </Text>
        </View>
      ) : null}
    </View>
  );
}

/** Stands in place of the user's message until the edit is sent or cancelled. */
export function Editor({ turn, onClose }: { turn: Turn; onClose(): void }): ReactElement {
  const { labels, commands } = useChat();
  const styles = useTranscriptStyles();
  const type = useTypography();
  const [text, setText] = useState(turn.text);
  const [attachments, setAttachments] = useState(() => filesOf(turn));

  function submit(): void {
    if (commands.edit(turn, messageOfDraft({ text, attachments }))) onClose();
  }

  return (
    <View style={styles.editor}>
      <FileList
        parts={attachments}
        onRemove={(removed) => setAttachments(attachments.filter((file) => file !== removed))}
      />
      <TextInput
        autoFocus
        multiline
        aria-label={labels.edit}
        value={text}
        onChangeText={setText}
        style={type.body}
      />
      <View style={styles.editorButtons}>
        <Button label={labels.cancel} onPress={onClose} />
        <Button kind="primary" label={labels.resend} onPress={submit} />
      </View>
    </View>
  );
}

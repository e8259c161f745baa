import { memo, type ReactElement, useSyncExternalStore } from 'react';
import { ScrollView, View } from 'react-native';
import { useAgent } from '../../../react/use-agent.js';
import { useChat } from '../context.js';
import { Alert } from '../shared/alert.js';
import { Button, IconButton } from '../shared/buttons.js';
import { Notice } from '../shared/notice.js';
import { useTypography } from '../shared/typography.js';
import { Composer } from './composer.js';
import { useComposerStyles } from './styles.js';

/** What stays in view below the transcript. */
export const Dock = memo(function Dock(): ReactElement {
  const { conversation, commands, labels } = useChat();
  const styles = useComposerStyles();
  const type = useTypography();
  const { agent } = useAgent({ agentId: conversation.agentId });
  const { subscribe, get } = commands.noticeMessages;
  const notices = useSyncExternalStore(subscribe, get, get);
  return (
    <View style={styles.dock}>
      {!agent.saving && (
        <Alert text={agent.deleted ? labels.threadDeleted : labels.notSaving} style={type.small} />
      )}
      {notices.length > 0 && (
        <Notice isError text={notices.join('\n')}>
          <IconButton icon="close" label={labels.dismiss} onPress={() => commands.notices.clear()} />
        </Notice>
      )}
      {agent.suggestions.length > 0 && (
        <ScrollView
          horizontal
          keyboardShouldPersistTaps="handled"
          showsHorizontalScrollIndicator={false}
          contentContainerStyle={styles.suggestions}
        >
          {agent.suggestions.map(({ title, message }, index) => (
            <Button key={index} label={title} onPress={() => commands.send(message)} />
          ))}
        </ScrollView>
      )}
      <Composer />
    </View>
  );
});

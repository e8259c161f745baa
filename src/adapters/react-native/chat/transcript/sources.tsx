import { memo, type ReactElement } from 'react';
import { Text, View } from 'react-native';
import type { Source } from '../../../../core/view-model/types.js';
import { useChat } from '../context.js';
import { hostOf } from '../shared/picture.js';
import { useTypography } from '../shared/typography.js';
import { useTranscriptStyles } from './styles.js';

/** The sources of a reply. Only a web address is a link, and its host is shown, because the title is the agent's. */
export const Sources = memo(function Sources({ sources }: { sources: readonly Source[] }): ReactElement {
  const { labels, commands } = useChat();
  const styles = useTranscriptStyles();
  const type = useTypography();
  return (
    <View style={styles.status}>
      <Text role="heading" style={[type.small, type.strong]}>
        {labels.sources}
      </Text>
      {sources.map(({ title, url = '' }, index) => {
        const host = hostOf(url);
        return (
          <Text key={index} style={type.small}>
            {index + 1}.{' '}
            {host ? (
              <Text role="link" style={type.link} onPress={() => commands.openLink(url)}>
                {title ?? host}
              </Text>
            ) : (
              (title ?? url)
            )}
            {host && title ? ` · ${host}` : null}
          </Text>
        );
      })}
    </View>
  );
});

import { memo, type ReactElement, useMemo } from 'react';
import { ScrollView, Text, View } from 'react-native';
import type { CodeBlock } from '../../../../markdown/parse/index.js';
import { useChat } from '../context.js';
import { CopyButton } from '../shared/buttons.js';
import { Hosted } from '../shared/hosted.js';
import { useTypography } from '../shared/typography.js';
import { onRegistryChanges, useWatched } from '../shared/use-watched.js';
import type { Pieces } from './pieces.js';
import { useMarkdownStyles } from './styles.js';

/** Each piece is a text of its own, so a delta lays out only the last. That already puts it on a new line. */
const Lines = memo(function Lines({ block }: { block: CodeBlock }): ReactElement {
  return (
    <Text selectable style={useTypography().code}>
      {block.piece ? block.code.replace(/^\n/, '') : block.code}
    </Text>
  );
});

export function CodeView({ pieces }: { pieces: Pieces<CodeBlock> }): ReactElement {
  const { labels, canCopy } = useChat();
  const styles = useMarkdownStyles();
  const type = useTypography();
  const { language, meta } = pieces[0];
  const { wholeCode: code, streaming } = pieces.at(-1)!;
  const { render } = useWatched(
    ({ scope }) => ({ render: scope.codeRenderer(language)?.render }),
    onRegistryChanges,
    [language],
  );
  const input = useMemo(() => ({ code, language, meta, streaming }), [code, language, meta, streaming]);
  return (
    <Hosted render={render} input={input} subject={`"${language}" code`}>
      <View style={styles.code}>
        {language || canCopy ? (
          <View style={styles.codeHeader}>
            <Text style={type.small}>{language}</Text>
            <CopyButton label={labels.copyCode} text={code} />
          </View>
        ) : null}
        <ScrollView horizontal contentContainerStyle={styles.codeLines}>
          {pieces.map((block, index) => (
            <Lines key={index} block={block} />
          ))}
        </ScrollView>
      </View>
    </Hosted>
  );
}

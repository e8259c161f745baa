import { memo, type ReactElement, type ReactNode, useMemo } from 'react';
import { type StyleProp, Text, type TextStyle } from 'react-native';
import {
  type Direction,
  type Image,
  type Inline,
  type Link,
  schemeOf,
  type UnsafeLink,
} from '../../../../markdown/parse/index.js';
import { useChat } from '../context.js';
import { Hosted } from '../shared/hosted.js';
import { Picture } from '../shared/picture.js';
import { useTypography } from '../shared/typography.js';
import { onRegistryChanges, useWatched } from '../shared/use-watched.js';
import { useMarkdownStyles } from './styles.js';

/** A link opens only if it is safe and has a scheme, since an app has no page for a relative one to start from. */
function LinkView({ link, children }: { link: Link | UnsafeLink; children: ReactNode }): ReactElement {
  const { commands } = useChat();
  const type = useTypography();
  const { href, text, title } = link;
  const isSafe = link.type === 'link';
  const scheme = schemeOf(href);
  const { render } = useWatched(
    ({ scope }) => ({ render: scope.linkRenderer({ href, scheme, isSafe })?.render }),
    onRegistryChanges,
    [href],
  );
  const input = useMemo(() => ({ href, text, title }), [href, text, title]);
  return (
    <Hosted render={render} input={input} subject={`the link "${href}"`}>
      {isSafe && scheme ? (
        <Text role="link" style={type.link} onPress={() => commands.openLink(href)}>
          {children}
        </Text>
      ) : (
        children
      )}
    </Hosted>
  );
}

function Inlines({ inlines }: { inlines: readonly Inline[] }): ReactNode {
  const { labels } = useChat();
  const styles = useMarkdownStyles();
  const type = useTypography();

  function draw(inline: Inline, key: number): ReactNode {
    switch (inline.type) {
      case 'text':
        return inline.text;
      case 'break':
        return '\n';
      case 'image':
        return null;
      case 'strong':
      case 'emphasis':
      case 'strikethrough':
        return (
          <Text key={key} style={styles[inline.type]}>
            {inline.children.map(draw)}
          </Text>
        );
      case 'inlineCode':
      case 'inlineMath':
        return (
          <Text key={key} style={[type.code, styles.inlineCode]}>
            {inline.type === 'inlineCode' ? inline.text : inline.source}
          </Text>
        );
      case 'link':
      case 'unsafeLink':
        return (
          <LinkView key={key} link={inline}>
            {inline.children.map(draw)}
          </LinkView>
        );
      case 'footnoteReference':
        return (
          <Text
            key={key}
            style={type.muted}
            aria-label={labels.footnote.replace('{number}', `${inline.number}`)}
          >
            [{inline.number}]
          </Text>
        );
    }
  }

  return inlines.map(draw);
}

function imagesIn(inlines: readonly Inline[]): Image[] {
  return inlines.flatMap((inline) => {
    if (inline.type === 'image') return inline;
    return 'children' in inline ? imagesIn(inline.children) : [];
  });
}

function hasWords(inline: Inline): boolean {
  if (inline.type === 'text') return /\S/.test(inline.text);
  if (inline.type === 'image' || inline.type === 'break') return false;
  return 'children' in inline ? inline.children.some(hasWords) : true;
}

interface ProseProps {
  node: { children: Inline[]; direction?: Direction };
  style: StyleProp<TextStyle>;
  role?: 'heading';
}

/** A paragraph, a heading or a cell. Native text cannot flow around an image, so its images follow it. */
export const Prose = memo(function Prose({ node, style, role }: ProseProps): ReactElement {
  return (
    <>
      {node.children.some(hasWords) && (
        <Text selectable role={role} style={[style, node.direction && { writingDirection: node.direction }]}>
          <Inlines inlines={node.children} />
        </Text>
      )}
      {imagesIn(node.children).map(({ src, alt }, index) => (
        <Picture key={index} uri={src} description={alt} />
      ))}
    </>
  );
});

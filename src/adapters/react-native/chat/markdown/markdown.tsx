import { memo, type ReactElement, type ReactNode, useMemo } from 'react';
import { ScrollView, type StyleProp, Text, type TextStyle, View } from 'react-native';
import type { ReasoningPart, TextPart } from '../../../../core/view-model/types.js';
import type { Block, List, ListItem } from '../../../../markdown/parse/index.js';
import { useChat } from '../context.js';
import { useTypography } from '../shared/typography.js';
import { CodeView } from './code-block.js';
import { Prose } from './inlines.js';
import { haveSamePieces, joinPieces, type Pieces } from './pieces.js';
import { StreamedBlocks } from './streamed-blocks.js';
import { useMarkdownStyles } from './styles.js';
import { TableView } from './table.js';

const HEADINGS = ['h1', 'h2', 'h3', 'h4'] as const;

interface Styled {
  /** Native views do not inherit a text style, so it is handed down. */
  textStyle: StyleProp<TextStyle>;
}

interface ItemProps extends Styled {
  pieces: Pieces<Pick<ListItem, 'checked' | 'children'>>;
  marker: string;
}

const Item = memo(function Item({ pieces, marker, textStyle }: ItemProps): ReactElement {
  const { labels } = useChat();
  const styles = useMarkdownStyles();
  const { checked } = pieces[0];
  const task = checked ? { box: '☑\ufe0e', label: labels.taskDone } : { box: '☐', label: labels.taskOpen };
  return (
    <View role="listitem" style={styles.item}>
      {checked === undefined ? (
        <Text style={[textStyle, styles.marker]}>{marker}</Text>
      ) : (
        <Text role="img" aria-label={task.label} style={[textStyle, styles.marker]}>
          {task.box}
        </Text>
      )}
      <View style={[styles.itemContent, styles.close]}>
        <Blocks blocks={pieces.flatMap(({ children }) => children)} textStyle={textStyle} />
      </View>
    </View>
  );
}, haveSamePieces);

function ListView({ pieces, textStyle }: Styled & { pieces: Pieces<List> }): ReactElement {
  const { ordered, start } = pieces[0];
  return (
    <View role="list" style={useMarkdownStyles().close}>
      {joinPieces(pieces.flatMap(({ items }) => items)).map((item, index) => (
        <Item key={index} pieces={item} marker={ordered ? `${start + index}.` : '•'} textStyle={textStyle} />
      ))}
    </View>
  );
}

const BlockView = memo(function BlockView({
  pieces,
  textStyle,
}: Styled & { pieces: Pieces<Block> }): ReactNode {
  const styles = useMarkdownStyles();
  const type = useTypography();
  const [first] = pieces;
  /** The pieces of a block all have its type. */
  const piecesOf = <Node extends Block>(_first: Node): Pieces<Node> => pieces as Pieces<Node>;

  switch (first.type) {
    case 'paragraph':
      return (
        <View style={styles.close}>
          {piecesOf(first).map((node, index) => (
            <Prose key={index} node={node} style={textStyle} />
          ))}
        </View>
      );
    case 'heading': {
      const style = [textStyle, styles[HEADINGS[first.depth - 1] ?? 'h4']];
      return piecesOf(first).map((node, index) => (
        <Prose key={index} node={node} role="heading" style={style} />
      ));
    }
    case 'quote':
      return (
        <View style={[styles.quote, styles.blocks]}>
          <Blocks blocks={piecesOf(first).flatMap(({ children }) => children)} textStyle={textStyle} />
        </View>
      );
    case 'list':
      return <ListView pieces={piecesOf(first)} textStyle={textStyle} />;
    case 'table':
      return <TableView pieces={piecesOf(first)} />;
    case 'code':
      return <CodeView pieces={piecesOf(first)} />;
    case 'math':
      return (
        <ScrollView horizontal style={styles.code} contentContainerStyle={styles.codeLines}>
          <Text selectable style={type.code}>
            {piecesOf(first).map(({ source }) => source)}
          </Text>
        </ScrollView>
      );
    case 'rule':
      return <View role="separator" style={styles.rule} />;
    case 'footnotes':
      return (
        <View role="list" style={styles.close}>
          {first.notes.map((note) => (
            <Item key={note.number} pieces={[note]} marker={`[${note.number}]`} textStyle={type.small} />
          ))}
        </View>
      );
  }
}, haveSamePieces);

function Blocks({ blocks, textStyle }: Styled & { blocks: readonly Block[] }): ReactNode {
  return joinPieces(blocks).map((pieces, index) => (
    <BlockView key={index} pieces={pieces} textStyle={textStyle} />
  ));
}

/** Draws a part's Markdown as native views. While it streams, only its last block is parsed and drawn again. */
export function Markdown({ part }: { part: TextPart | ReasoningPart }): ReactElement {
  const { math } = useChat();
  const type = useTypography();
  const streamed = useMemo(() => new StreamedBlocks(math), [math]);
  return (
    <View style={useMarkdownStyles().blocks}>
      <Blocks blocks={streamed.read(part)} textStyle={part.type === 'reasoning' ? type.small : type.body} />
    </View>
  );
}

import { memo, type ReactElement, useMemo } from 'react';
import { ScrollView, View } from 'react-native';
import type { Inline, Table, TableCell } from '../../../../markdown/parse/index.js';
import { useChat } from '../context.js';
import { useTypography } from '../shared/typography.js';
import { Prose } from './inlines.js';
import type { Pieces } from './pieces.js';
import { useMarkdownStyles } from './styles.js';

/** A column is as wide as its longest cell, between these numbers of characters. */
const MIN_CHARACTERS = 3;
const MAX_CHARACTERS = 24;
const CHARACTER_EMS = 0.56;
const CELL_PADDING = 22;

function lengthOf(inlines: readonly Inline[]): number {
  let length = 0;
  for (const inline of inlines) {
    if ('children' in inline) length += lengthOf(inline.children);
    else length += 'text' in inline ? inline.text.length : MIN_CHARACTERS;
  }
  return length;
}

/** Native layout has no tables. Rows line up because their cells are given the same widths. */
function columnWidths({ header, rows }: Table, fontSize: number): number[] {
  return header.map((_, column) => {
    const lengths = [header, ...rows].map((cells) => lengthOf(cells[column]?.children ?? []));
    const characters = Math.min(MAX_CHARACTERS, Math.max(MIN_CHARACTERS, ...lengths));
    return Math.ceil(characters * CHARACTER_EMS * fontSize) + CELL_PADDING;
  });
}

interface RowProps {
  cells: TableCell[];
  widths: number[];
  isHeader?: boolean;
}

const Row = memo(function Row({ cells, widths, isHeader }: RowProps): ReactElement {
  const styles = useMarkdownStyles();
  const type = useTypography();
  return (
    <View role="row" style={isHeader ? styles.headerRow : styles.row}>
      {cells.map((cell, column) => (
        <View
          key={column}
          role={isHeader ? 'columnheader' : 'cell'}
          style={[styles.cell, { width: widths[column] }]}
        >
          <Prose node={cell} style={[type.label, isHeader && type.strong, { textAlign: cell.align }]} />
        </View>
      ))}
    </View>
  );
});

export function TableView({ pieces }: { pieces: Pieces<Table> }): ReactElement {
  const { labels, theme } = useChat();
  const styles = useMarkdownStyles();
  const [first] = pieces;
  const widths = useMemo(() => columnWidths(first, theme.fontSize), [first, theme]);
  return (
    <ScrollView horizontal style={styles.table} contentContainerStyle={styles.tableRows}>
      <View role="table" aria-label={labels.table}>
        <Row cells={first.header} widths={widths} isHeader />
        {pieces
          .flatMap(({ rows }) => rows)
          .map((cells, index) => (
            <Row key={index} cells={cells} widths={widths} />
          ))}
      </View>
    </ScrollView>
  );
}

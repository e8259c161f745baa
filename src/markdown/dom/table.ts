import type { MarkdownOptions } from '../options.js';
import { plainText } from '../parse/inlines.js';
import type { Table, TableCell } from '../parse/tree.js';
import { inlineNodes } from './inlines.js';
import { element, type VirtualElement } from './patch.js';

/** From this many pieces on, a block is long: its layout must not depend on all of it. */
export const LONG_BLOCK_PIECES = 3;

/** Text up to this length stays on one line. A longer one wraps, in a column that is at least about as wide. */
const SHORT_CELL = 24;
/** Text over this length gets a wider column. */
const LONG_CELL = 100;

/** A table in a box that scrolls sideways, or the next rows of the one before. */
export function table({ header, rows, piece, direction }: Table, options: MarkdownOptions): VirtualElement {
  const row = (tag: 'th' | 'td', cells: TableCell[]) =>
    element(
      'tr',
      {},
      cells.map((content) => cell(tag, content, options)),
    );
  const continues = piece > 0;
  const sections = continues ? [] : [element('thead', {}, [row('th', header)])];
  const bodyRows = rows.map((cells) => row('td', cells));
  if (bodyRows.length) sections.push(element('tbody', {}, bodyRows));

  const content = [element('table', { 'data-long': piece >= LONG_BLOCK_PIECES && '' }, sections, continues)];
  if (continues) return element('div', {}, content, true);
  const attributes = {
    class: 'table',
    part: 'table',
    dir: direction ?? 'ltr',
    tabindex: '0',
    role: 'group',
    'aria-label': options.labels.table,
  };
  return element('div', attributes, content);
}

function cell(
  tag: string,
  { align, direction, children }: TableCell,
  options: MarkdownOptions,
): VirtualElement {
  const { length } = plainText(children);
  const wrap = length > LONG_CELL ? 'wide' : '';
  const attributes = { class: align, dir: direction, 'data-wrap': length > SHORT_CELL && wrap };
  return element(tag, attributes, inlineNodes(children, options));
}

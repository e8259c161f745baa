import type { MarkedToken, Token, Tokens } from 'marked';
import { codeBlock } from './code-block.js';
import { inlineShapes, type Context } from './inlines.js';
import { EARLIER, isDrawn } from './pieces.js';
import { shape, type ElementShape, type Shape } from './shape.js';
import { finishInline, withoutTableHead } from './unfinished.js';

/** How many empty cells are drawn at the end of a row. They cost no text, so they need a limit. */
const MAX_PADDING = 16;

/** How a run of blocks meets the text around it. */
export interface Edges {
  /** The first block is the rest of one that an earlier piece began. */
  continues?: boolean;
  /** That block is so long that its layout must not depend on all of it. */
  long?: boolean;
  /** Lists and quotes continue in new elements, since adding to one lays out every child again. */
  apart?: boolean;
  /** The last block is still being written. */
  open?: boolean;
}

export function blockShapes(tokens: Token[], context: Context, edges: Edges): Shape[] {
  const blocks = tokens.filter(isDrawn) as MarkedToken[];
  // V8's `flatMap` takes several times as long.
  return ([] as Shape[]).concat(
    ...blocks.map((token, index) => block(token, context, edgesOf(index, blocks, edges))),
  );
}

function edgesOf(index: number, { length }: unknown[], edges: Edges): Edges {
  const { continues, long, apart, open } = edges;
  return { continues: continues && !index, long, apart, open: open && index === length - 1 };
}

function block(token: MarkedToken, context: Context, edges: Edges): Shape | Shape[] {
  const { continues = false, open } = edges;
  const { options } = context;
  switch (token.type) {
    case 'heading':
    case 'paragraph':
    case 'text': {
      const content = text(open ? withoutTableHead(token.text) : token.text, context, open);
      if (continues) return content.length ? shape('p', { class: 'continued', dir: 'auto' }, content) : [];
      if (token.type === 'text') return content;
      if (token.type === 'paragraph') return content.length ? shape('p', { dir: 'auto' }, content) : [];
      const level = Math.min(Math.max(Math.trunc(options.headingLevel) || 1, 1) + token.depth - 1, 6);
      return shape(`h${level}`, { class: `h${token.depth}`, dir: 'auto' }, content);
    }
    case 'blockquote':
      return container('blockquote', { dir: 'auto' }, blockShapes(token.tokens, context, edges), edges);
    case 'list':
      return list(token, context, edges);
    case 'table':
      return table(token, context, edges);
    case 'code': {
      const code = token.codeBlockStyle ? token.text.replace(/\n$/, '') : token.text;
      return codeBlock(code, context.decode(token.lang?.split(/\s/)[0] ?? ''), options.labels, continues);
    }
    default:
      return shape('hr');
  }
}

function text(source: string, context: Context, open?: boolean): Shape[] {
  const own = source.replace(EARLIER, '').replace(/^[ \t\n]+/, '');
  return inlineShapes(open ? finishInline(own) : own, context);
}

function list({ ordered, start, items }: Tokens.List, context: Context, edges: Edges): Shape {
  const content = items.map((item, index) => listItem(item, context, edgesOf(index, items, edges)));
  const joins = edges.continues && !edges.apart;
  // The item that the last piece ended in may have nothing more to show.
  const spent = edges.continues && edges.apart && !content[0]!.content.length ? 1 : 0;
  const first = +start + spent;
  const attributes = { start: ordered && !joins && first !== 1 && `${first}`, dir: 'auto' };
  return container(ordered ? 'ol' : 'ul', attributes, content.slice(spent), edges);
}

function container(
  tag: string,
  attributes: ElementShape['attributes'],
  content: Shape[],
  edges: Edges,
): ElementShape {
  const { continues, apart } = edges;
  return shape(
    tag,
    { class: continues && apart && 'continued', ...attributes },
    content,
    continues && !apart,
  );
}

function listItem(item: Tokens.ListItem, context: Context, edges: Edges): ElementShape {
  const { task, checked, loose, tokens } = item;
  if (!task) return container('li', {}, blockShapes(tokens, context, edges), edges);

  // In a loose list, marked leaves the box in the text of the first paragraph.
  const first = tokens[0] as Tokens.Paragraph;
  if (loose) first.text = first.text.replace(/^\[.\] /, '');
  const { taskDone, taskOpen } = context.options.labels;
  const box = shape('input', {
    type: 'checkbox',
    disabled: '',
    checked: checked && '',
    'aria-label': checked ? taskDone : taskOpen,
  });
  return shape('li', { class: 'task' }, [box, ...blockShapes(tokens, context, edges)]);
}

function table({ header, rows }: Tokens.Table, context: Context, { continues, long, open }: Edges): Shape {
  const row = (cells: Tokens.TableCell[]) => {
    const last = cells.findLastIndex((cell) => cell.text || cell.header);
    const writing = open && cells === rows.at(-1) && cells[last];
    const content = cells
      .slice(0, last + 1 + MAX_PADDING)
      .map((cell) =>
        shape(cell.header ? 'th' : 'td', { class: cell.align }, text(cell.text, context, cell === writing)),
      );
    return shape('tr', {}, content);
  };
  const own = rows.filter((cells) => cells.map((cell) => cell.text).join('') !== EARLIER);
  const sections = continues ? [] : [shape('thead', {}, [row(header)])];
  if (own.length) sections.push(shape('tbody', {}, own.map(row)));
  return shape(
    'div',
    { class: 'table', tabindex: '0', role: 'group', 'aria-label': context.options.labels.table },
    [shape('table', { 'data-long': continues && long && '' }, sections, continues)],
    continues,
  );
}

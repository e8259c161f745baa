// Turns marked's block tokens into the tree.

import type { Token, Tokens } from 'marked';
import type { Context } from './context.js';
import { directionOf } from './direction.js';
import { buildInlines } from './inlines.js';
import { EARLIER } from './pieces.js';
import { blockTokensOf, type AnyToken, type CodeToken, type MathBlockToken } from './tokens.js';
import type {
  Block,
  CodeBlock,
  Footnote,
  Inline,
  List,
  ListItem,
  MathBlock,
  Table,
  TableCell,
} from './tree.js';
import { withoutTableHead } from './unfinished.js';

/** How many empty cells a row may end in. They cost no text, so they need a limit. */
const MAX_EMPTY_CELLS = 16;

/**
 * What follows a run of blocks.
 * - `finished`: nothing more belongs to its last block.
 * - `cut`: the next piece, which may continue that block.
 * - `writing`: the next delta, in the middle of that block.
 * - `paused`: the next delta, after a blank line.
 */
export type Ending = 'finished' | 'cut' | 'writing' | 'paused';

/** Where a run of blocks stands in the document. */
export interface Position {
  /** How many pieces of the first block came before. */
  piece: number;
  /** The code of those pieces, if they end in a code block. */
  earlierCode: string;
  ending: Ending;
  /** Whether the blocks are parsed for the last time. */
  settled: boolean;
}

const WHOLE: Position = { piece: 0, earlierCode: '', ending: 'finished', settled: true };

export function buildBlocks(tokens: Token[], context: Context, position: Position): Block[] {
  const blockTokens = blockTokensOf(tokens);
  const blocks: Block[] = [];
  blockTokens.forEach((token, index) => {
    const block = buildBlock(token, context, childPosition(position, index, blockTokens.length));
    if (block) blocks.push(block);
  });
  return blocks;
}

/** Only the first child continues an earlier piece, and only the last may be continued. */
function childPosition(parent: Position, index: number, count: number): Position {
  const { earlierCode, settled } = parent;
  const piece = index === 0 ? parent.piece : 0;
  const ending = index === count - 1 ? parent.ending : 'finished';
  return { piece, earlierCode, ending, settled };
}

function buildBlock(token: AnyToken, context: Context, position: Position): Block | undefined {
  const { piece } = position;
  switch (token.type) {
    case 'heading':
    case 'paragraph':
    case 'text':
      return textBlock(token, context, position);
    case 'blockquote': {
      const children = buildBlocks(token.tokens, context, position);
      return { type: 'quote', piece, direction: directionOf(token.raw), children };
    }
    case 'list':
      return list(token, context, position);
    case 'table':
      return table(token, context, position);
    case 'code':
      return codeBlock(token, context, position);
    case 'mathBlock':
      return mathBlock(token, position);
    case 'footnote':
      if (position.settled) context.footnotes.define(token);
      return undefined;
    default:
      return { type: 'rule', piece };
  }
}

function textBlock(
  token: Tokens.Heading | Tokens.Paragraph | Tokens.Text,
  context: Context,
  { piece, ending }: Position,
): Block | undefined {
  const writing = ending === 'writing';
  const text = writing ? withoutTableHead(token.text) : token.text;
  const children = inlinesOf(text, context, writing);
  const direction = directionOf(text);
  if (token.type === 'heading' && piece === 0) {
    return { type: 'heading', piece, direction, depth: token.depth, children };
  }
  if (!children.length) return undefined;
  return { type: 'paragraph', piece, direction, tight: token.type === 'text', children };
}

function inlinesOf(text: string, context: Context, writing: boolean): Inline[] {
  return buildInlines(text.replace(EARLIER, '').replace(/^[ \t\n]+/, ''), context, writing);
}

function list(token: Tokens.List, context: Context, position: Position): List {
  const { ordered, start, items, raw } = token;
  return {
    type: 'list',
    piece: position.piece,
    direction: directionOf(raw),
    ordered,
    start: ordered ? Number(start) : 1,
    items: items.map((item, index) => listItem(item, context, childPosition(position, index, items.length))),
  };
}

function listItem(item: Tokens.ListItem, context: Context, position: Position): ListItem {
  const [first] = item.tokens;
  // In a loose list, marked leaves the box in the text of the first paragraph.
  if (item.task && item.loose && first?.type === 'paragraph') first.text = first.text.replace(/^\[.\] /, '');
  return {
    piece: position.piece,
    direction: directionOf(item.text),
    checked: item.task ? !!item.checked : undefined,
    children: buildBlocks(item.tokens, context, position),
  };
}

function table({ header, rows, raw }: Tokens.Table, context: Context, { piece, ending }: Position): Table {
  const buildRow = (cells: Tokens.TableCell[]): TableCell[] => {
    const lastFilled = cells.findLastIndex((cell) => cell.text || cell.header);
    const writing = ending === 'writing' && cells === rows.at(-1);
    return cells.slice(0, lastFilled + 1 + MAX_EMPTY_CELLS).map((cell, index) => ({
      align: cell.align ?? undefined,
      direction: directionOf(cell.text),
      children: inlinesOf(cell.text, context, writing && index === lastFilled),
    }));
  };
  const isFromPrefix = piece > 0 && rows[0]?.map((cell) => cell.text).join('') === EARLIER;
  return {
    type: 'table',
    piece,
    direction: directionOf(raw),
    header: piece === 0 ? buildRow(header) : [],
    rows: rows.slice(isFromPrefix ? 1 : 0).map(buildRow),
  };
}

function codeBlock(token: CodeToken, context: Context, { piece, earlierCode, ending }: Position): CodeBlock {
  const text = token.fence ? token.text : token.text.replace(/\n$/, '');
  const code = text.replace(EARLIER, '');
  const info = token.lang ?? '';
  const language = info.split(/\s/, 1)[0]!;
  return {
    type: 'code',
    piece,
    language: context.decode(language),
    meta: context.decode(info.slice(language.length).trim()),
    code,
    wholeCode: piece === 0 ? code : earlierCode + code,
    streaming: ending !== 'finished' && !token.fence?.closed,
  };
}

function mathBlock({ raw, tex }: MathBlockToken, { piece }: Position): MathBlock {
  const source = raw.slice(raw.indexOf(EARLIER) + 1).trim();
  return { type: 'math', piece, display: true, source, tex: piece === 0 ? tex : undefined };
}

/** The code of the block that `blocks` end in, at any depth, or nothing if they end in another kind. */
export function lastCodeOf(blocks: Block[]): string {
  const last = blocks.at(-1);
  if (last?.type === 'quote') return lastCodeOf(last.children);
  if (last?.type === 'list') return lastCodeOf(last.items.at(-1)!.children);
  return last?.type === 'code' ? last.wholeCode : '';
}

/** The block that lists a finished document's footnotes, if it has any. */
export function footnoteList(context: Context): Block[] {
  const notes: Footnote[] = [];
  let source = '';
  for (const { token, number, referenced } of context.footnotes.notes()) {
    const children = buildBlocks(token.tokens, context, WHOLE);
    notes.push({ number, referenced, direction: directionOf(token.raw), children });
    source += `${token.raw}\n`;
  }
  return notes.length ? [{ type: 'footnotes', piece: 0, direction: directionOf(source), notes }] : [];
}

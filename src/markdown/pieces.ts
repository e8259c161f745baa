// A block too long to parse on every frame is cut into pieces. Each later piece is parsed behind a few
// characters that reopen the blocks it starts in. Cuts depend on the text alone, never on how it arrived.

import type { MarkedToken, Token } from 'marked';
import { finishInline } from './unfinished.js';

const PIECE = 4096;

/** Stands for what earlier pieces hold. CommonMark replaces this character in real text. */
export const EARLIER = '\0';

/** Line ends, then places within a line, from the least likely to split some syntax to the most. */
const LINE_ENDS = [/\S[ \t]*(?=\n[ \t>]*(\n|([-*+]|\d+[.)]) ))/g, /\S[ \t]*(?=\n(?![ \t>|:=-]*(\n|$)))/g];
const WORD_ENDS = [/[.!?] |。/g, / /g];

/** An image whose bytes are in the text and run to the end of it. */
const EMBEDDED = /(!\[[^[\]]*\]\()?data:image\/\w+;base64,[A-Za-z\d+/=]*$/;
/** How far a cut may be from where it is wanted. */
const MARGIN = 256;

/** How much of `text` may be parsed at once. A piece that starts with an embedded image has all of it. */
export function pieceLength(text: string): number {
  const start = text.length > PIECE ? text.slice(0, PIECE).search(EMBEDDED) : -1;
  if (start < 0 || start > MARGIN) return PIECE;
  return PIECE + text.slice(PIECE).search(/[^A-Za-z\d+/=]|$/) + MARGIN;
}

/** `text`, which fits a piece, without the bulk of an embedded image that is still arriving. */
export function withoutOpenImage(text: string): string {
  return pieceLength(text) === text.length + MARGIN ? text.slice(0, PIECE) : text;
}

/** Where to cut `text`, which is as long as a piece may be and has no boundary between blocks. */
export function findCut(text: string): number {
  const ends = (pattern: RegExp, from: number) =>
    Array.from(text.slice(from).matchAll(pattern), (match) => from + match.index + match[0].length);
  const isClean = (end: number) => finishInline(text.slice(0, end)) === text.slice(0, end).trimEnd();

  for (const pattern of LINE_ENDS) {
    const end = ends(pattern, 0).pop();
    if (end) return end;
  }
  const image = text.search(EMBEDDED);
  if (image > 0) return image;
  for (const pattern of WORD_ENDS) {
    const end = ends(pattern, text.length - MARGIN)
      .slice(-8)
      .reverse()
      .find(isClean);
    if (end) return end;
  }
  return text.length - (/[\ud800-\udbff]/.test(text.at(-1)!) ? 1 : 0);
}

/** The shortest Markdown that leaves the same blocks open as `tokens` do. */
export function reopen(tokens: Token[]): string {
  const last = lastBlock(tokens);
  switch (last?.type) {
    case 'blockquote':
      return reopen(last.tokens).replace(/^/gm, '> ');
    case 'list': {
      const item = last.items.at(-1)!;
      const marker = /^ *\S+( {1,4}(?=\S))?/.exec(item.raw)![0].replace(/\S$/, '$& ');
      return marker + reopen(item.tokens).replaceAll('\n', `\n${' '.repeat(marker.length)}`);
    }
    case 'table': {
      const dashes = last.align.map((align) => ({ left: ':-', center: ':-:', right: '-:' })[align!] ?? '-');
      return `${`|${EARLIER}`.repeat(dashes.length)}|\n|${dashes.join('|')}|\n|${EARLIER}`;
    }
    case 'code': {
      if (last.codeBlockStyle) return `    ${EARLIER}`;
      const [opening, indent, fence] = /^( *)(`+|~+).*/.exec(last.raw)!;
      const closed = new RegExp(`\\n {0,3}${fence}+ *\\n*$`).test(last.raw);
      if (closed) break;
      return last.raw.trim().includes('\n') ? `${opening}\n${indent}${EARLIER}` : opening;
    }
    case 'paragraph':
    case 'text':
    case undefined:
      return EARLIER;
  }
  // Nothing on a later line can continue a heading, so it stands for every block that is over.
  return `# ${EARLIER}`;
}

/** The numbers of the list items that `tokens` end in, outermost first. Markers cannot tell: all may be `1.`. */
export function itemNumbers(tokens: Token[]): number[] {
  const last = lastBlock(tokens);
  if (last?.type === 'blockquote') return itemNumbers(last.tokens);
  if (last?.type !== 'list') return [];
  return [+last.start + last.items.length - 1, ...itemNumbers(last.items.at(-1)!.tokens)];
}

/** Makes the lists that `tokens` reopen count on from `numbers`. */
export function renumber([first]: Token[], numbers: number[]): void {
  if (first?.type === 'blockquote') renumber(first.tokens!, numbers);
  if (first?.type !== 'list' || !numbers.length) return;
  first.start = numbers[0];
  renumber(first.items[0].tokens, numbers.slice(1));
}

/** Whether `reopening` ends in code or a table, which must stay one element however long it gets. */
export function holdsTogether(reopening: string): boolean {
  return /[`~|]| {4}/.test(reopening);
}

function lastBlock(tokens: Token[]): MarkedToken | undefined {
  return tokens.filter(isDrawn).pop() as MarkedToken | undefined;
}

export function isDrawn({ type }: Token): boolean {
  return type !== 'space' && type !== 'def' && type !== 'checkbox';
}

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

/** How much of `text` may be parsed at once. An embedded image is never cut. */
export function pieceLength(text: string): number {
  if (text.length <= PIECE) return PIECE;
  const start = text.slice(0, PIECE).search(/;base64,[\w+/=]*$/);
  const rest = start < 0 ? 0 : text.slice(PIECE).search(/[^\w+/=]|$/);
  return PIECE + (rest && rest + 256);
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
  for (const pattern of WORD_ENDS) {
    const end = ends(pattern, text.length - 256)
      .slice(-8)
      .reverse()
      .find(isClean);
    if (end) return end;
  }
  return text.length - (/[\ud800-\udbff]/.test(text.at(-1)!) ? 1 : 0);
}

/** The shortest Markdown that leaves the same blocks open as `tokens` do. */
export function reopen(tokens: Token[]): string {
  const last = tokens.filter(isDrawn).pop() as MarkedToken | undefined;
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
      return `|${'-|'.repeat(dashes.length).replaceAll('-', EARLIER)}\n|${dashes.join('|')}|\n|${EARLIER}`;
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

export function isDrawn({ type }: Token): boolean {
  return type !== 'space' && type !== 'def' && type !== 'checkbox';
}

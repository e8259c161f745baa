// A block that is too long to parse for every delta is cut into pieces. Each later piece is parsed behind a
// prefix: a few characters that reopen the blocks it starts in. Cuts depend on the text alone, never on the deltas.

import type { Token } from 'marked';
import { findFormulas } from './math.js';
import { blockTokensOf, type AnyToken } from './tokens.js';
import { completeInline } from './unfinished.js';

const PIECE_LENGTH = 4096;
/** How far a cut may be from where it is wanted. */
const MARGIN = 256;

/** In a prefix, this stands for the text of earlier pieces. CommonMark replaces the character in real text. */
export const EARLIER = '\0';

/** Places to cut, from the least likely to split some syntax to the most. */
const BEFORE_ITEM_OR_BLANK_LINE = /\S[ \t]*(?=\n[ \t>]*(\n|([-*+]|\d+[.)]) ))/g;
const BEFORE_LINE_OF_TEXT = /\S[ \t]*(?=\n(?![ \t>|:=-]*(\n|$)))/g;
const AFTER_SENTENCE = /[.!?] |。/g;
const AFTER_WORD = / /g;

/** An image whose bytes are in the text and run to the end of it. */
const EMBEDDED_IMAGE = /(!\[[^[\]]*\]\()?data:image\/\w+;base64,[A-Za-z\d+/=]*$/;

const DASHES = { left: ':-', center: ':-:', right: '-:', none: '-' };

/** How much of `text` may be parsed at once. A piece that starts with an embedded image has all of it. */
export function pieceLength(text: string): number {
  if (text.length <= PIECE_LENGTH) return PIECE_LENGTH;
  const imageStart = text.slice(0, PIECE_LENGTH).search(EMBEDDED_IMAGE);
  if (imageStart < 0 || imageStart > MARGIN) return PIECE_LENGTH;
  const restOfImage = text.slice(PIECE_LENGTH).search(/[^A-Za-z\d+/=]|$/);
  return PIECE_LENGTH + restOfImage + MARGIN;
}

/** `text`, which fits a piece, without the bulk of an embedded image that is still arriving. */
export function withoutOpenImage(text: string): string {
  return pieceLength(text) === text.length + MARGIN ? text.slice(0, PIECE_LENGTH) : text;
}

/** Where to cut `text`, which is as long as a piece may be and has no boundary between blocks. */
export function findCut(text: string): number {
  const { formulas, unclosed = text.length } = findFormulas(text);
  const splitsNoFormula = (cut: number) =>
    cut <= unclosed && !formulas.some(({ start, end }) => start < cut && cut < end);
  for (const pattern of [BEFORE_ITEM_OR_BLANK_LINE, BEFORE_LINE_OF_TEXT]) {
    const cuts = matchEnds(text, pattern, 0);
    // A stray dollar sign near the start must not make for tiny pieces.
    const cut = cuts.findLast((cut) => cut > text.length / 2 && splitsNoFormula(cut)) ?? cuts.at(-1);
    if (cut) return cut;
  }

  const imageStart = text.search(EMBEDDED_IMAGE);
  if (imageStart > 0) return imageStart;

  const leavesNothingOpen = (cut: number) => {
    const before = text.slice(0, cut);
    return completeInline(before, true) === before.trimEnd();
  };
  for (const pattern of [AFTER_SENTENCE, AFTER_WORD]) {
    const lastCuts = matchEnds(text, pattern, text.length - MARGIN).slice(-8);
    const cut = lastCuts.findLast(leavesNothingOpen);
    if (cut) return cut;
  }

  const endsInHalfCharacter = /[\ud800-\udbff]/.test(text.at(-1)!);
  return endsInHalfCharacter ? text.length - 1 : text.length;
}

function matchEnds(text: string, pattern: RegExp, from: number): number[] {
  return Array.from(text.slice(from).matchAll(pattern), (match) => from + match.index + match[0].length);
}

/** The shortest Markdown that leaves the same blocks open as `tokens` do. */
export function prefixAfter(tokens: Token[]): string {
  const last = lastBlock(tokens);
  switch (last?.type) {
    case 'blockquote':
      return prefixAfter(last.tokens).replace(/^/gm, '> ');
    case 'list': {
      const item = last.items.at(-1)!;
      const written = /^ *\S{1,10}( {1,4}(?=\S))?/.exec(item.raw)?.[0] ?? '-';
      const marker = written.endsWith(' ') ? written : `${written} `;
      return marker + prefixAfter(item.tokens).replaceAll('\n', `\n${' '.repeat(marker.length)}`);
    }
    case 'table': {
      const header = `|${EARLIER}`.repeat(last.align.length);
      const dashes = last.align.map((align) => DASHES[align ?? 'none']).join('|');
      return `${header}|\n|${dashes}|\n|${EARLIER}`;
    }
    case 'code': {
      if (!last.fence) return `    ${EARLIER}`;
      const { opening, hasCode, closed } = last.fence;
      if (closed) break;
      const indent = ' '.repeat(opening.search(/\S/));
      return hasCode ? `${opening}\n${indent}${EARLIER}` : opening;
    }
    case 'mathBlock':
      if (last.tex !== undefined) break;
      return `${last.opener}\n${EARLIER}`;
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
  return [Number(last.start) + last.items.length - 1, ...itemNumbers(last.items.at(-1)!.tokens)];
}

/** Makes the lists that a prefix reopened in `tokens` count on from `numbers`. */
export function renumber([first]: Token[], numbers: number[]): void {
  if (first?.type === 'blockquote') renumber(first.tokens!, numbers);
  if (first?.type !== 'list' || !numbers.length) return;
  first.start = numbers[0];
  renumber(first.items[0].tokens, numbers.slice(1));
}

function lastBlock(tokens: Token[]): AnyToken | undefined {
  return blockTokensOf(tokens).at(-1);
}

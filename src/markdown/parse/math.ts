// Finds TeX in Markdown. Each pattern stops at the next delimiter of its kind, so a search takes linear time.

import type { InlineMathToken, MathBlockToken } from './tokens.js';

const PARENTHESES = /\\\(((?:[^\\]|\\[^()])+)\\\)/y;
const BRACKETS = /\\\[((?:[^\\]|\\[^[\]])+)\\\]/y;
const TWO_DOLLARS = /\$\$(?!\$)((?:[^\\$]|\\[^]|\$(?!\$))+)\$\$(?!\$)/y;
/** No space is just inside either sign, and no letter or digit follows. So prices stay text. */
const ONE_DOLLAR = /\$(?!\s)((?:[^\\$`]|\\[^])+)(?<!\s)\$(?![A-Za-z\d])/y;

/** Between `\[` and `\]`, this is a citation, a phrase or punctuation whose brackets were escaped. */
const BRACKETED_TEXT = /^(\d[\d,– ]*|\p{L}{3}[\p{L}\d .,']*|[^\p{L}\d]*)$/u;

/** Without a sign of TeX, this is the text between two prices, as in "cheap ($$) or dear ($$)" or "$9 for lunch ($)". */
const LOOKS_LIKE_PROSE = /^[),.;:]|\p{L}{3}[,.]?\s\p{L}{3}|\p{L}{2} \p{L}{4}/u;
const TEX_SIGN = /[\\^_={}+]/;

/** An escape, a code span or a run of dollar signs: what may start a formula, and what may hide one. */
const CANDIDATE = /\\[^]|(`+)(?:[^]*?[^`]\1(?!`))?|\$+/g;
const ANY_OPENER = /\$|\\[([]/;

/** An opening delimiter alone on its line, with something on the next. */
export const MATH_BLOCK_START = / {0,3}(\$\$|\\\[)[ \t]*\n(?=[ \t]*\S)/y;
/** A blank line and then what is plainly not TeX. A formula that was never closed ends here. */
const BACK_TO_PROSE = /\n[ \t]*\n[ \t]*(#|\*\*|```|\p{L}{3,} \p{L}{2})/u;

/** What follows a lone `$` if it is more likely a formula than a price or a shell variable. */
const LOOKS_LIKE_TEX = /^\$($|[^\s\d][^$]*[\\^]|\\|\p{L}(?![\p{L}\d]))/u;
/** While it streams, a formula is held back for at most this many characters. */
const MAX_HELD_BACK = 300;

export interface Span {
  start: number;
  end: number;
}

/** The formula that starts at `index` in a run of text. */
export function inlineMathAt(text: string, index: number): InlineMathToken | undefined {
  const pattern = patternAt(text, index);
  if (!pattern) return undefined;
  pattern.lastIndex = index;
  const [raw, tex] = pattern.exec(text) ?? [];
  if (!raw || !tex?.trim()) return undefined;
  if (pattern === BRACKETS && BRACKETED_TEXT.test(tex)) return undefined;
  const mayBePrices = pattern === TWO_DOLLARS || (pattern === ONE_DOLLAR && /^\d/.test(tex));
  if (mayBePrices && !TEX_SIGN.test(tex) && LOOKS_LIKE_PROSE.test(tex)) return undefined;
  return {
    type: 'inlineMath',
    raw,
    tex: tex.trim(),
    display: pattern === BRACKETS || pattern === TWO_DOLLARS,
  };
}

function patternAt(text: string, index: number): RegExp | undefined {
  if (text[index] === '$') return text[index + 1] === '$' ? TWO_DOLLARS : ONE_DOLLAR;
  if (text.startsWith('\\(', index)) return PARENTHESES;
  if (text.startsWith('\\[', index)) return BRACKETS;
  return undefined;
}

/** The block of maths that `source` starts with. Like a fence, it may hold blank lines, and need not be closed. */
export function mathBlock(source: string): MathBlockToken | undefined {
  MATH_BLOCK_START.lastIndex = 0;
  const [openingLine, opener] = MATH_BLOCK_START.exec(source) ?? [];
  if (!openingLine || !opener) return undefined;

  const closer = source.indexOf(opener === '$$' ? '$$' : '\\]', openingLine.length);
  const candidate = closer < 0 ? source : source.slice(0, closer);
  const prose = candidate.search(BACK_TO_PROSE);
  if (prose >= 0) return { type: 'mathBlock', raw: source.slice(0, prose), opener };
  if (closer < 0) return { type: 'mathBlock', raw: source, opener };
  const tex = source.slice(openingLine.length, closer).trim();
  return { type: 'mathBlock', raw: source.slice(0, closer + 2), opener, tex };
}

/** The formulas in a run of text, and where the last opener after them is, if it has no closer yet. */
export function findFormulas(text: string): { formulas: Span[]; unclosed?: number } {
  const formulas: Span[] = [];
  if (!ANY_OPENER.test(text)) return { formulas };

  let unclosed: number | undefined;
  CANDIDATE.lastIndex = 0;
  for (let match = CANDIDATE.exec(text); match; match = CANDIDATE.exec(text)) {
    const start = match.index;
    const formula = inlineMathAt(text, start);
    if (formula) {
      const end = start + formula.raw.length;
      formulas.push({ start, end });
      CANDIDATE.lastIndex = end;
      unclosed = undefined;
    } else if (match[0] === '\\]') {
      unclosed = undefined;
    } else if (/^(\$\$?|\\[([])$/.test(match[0])) {
      // A dollar sign inside an open `$$` is the first half of its closer.
      const isHalfCloser = unclosed !== undefined && match[0] === '$' && text.startsWith('$$', unclosed);
      if (!isHalfCloser) unclosed = start;
    }
  }
  return { formulas, unclosed };
}

/** Overwrites `target` with letters wherever `text` has a formula, so that a star in TeX starts no emphasis. */
export function maskFormulas(text: string, target = text): string {
  let masked = '';
  for (const { start, end } of findFormulas(text).formulas) {
    masked += `${target.slice(masked.length, start)}[${'a'.repeat(end - start - 2)}]`;
  }
  return masked + target.slice(masked.length);
}

/** Streaming text without a formula that is still being written. */
export function withoutOpenFormula(text: string): string {
  const { unclosed } = findFormulas(text);
  if (unclosed === undefined || text.length - unclosed > MAX_HELD_BACK) return text;
  const rest = text.slice(unclosed);
  const isLoneDollar = /^\$(?!\$)/.test(rest);
  return isLoneDollar && !LOOKS_LIKE_TEX.test(rest) ? text : text.slice(0, unclosed);
}

// Guesses how half-written Markdown will turn out, so that its markers never flash on screen.
//
// The `remend` package does a part of this. It is not used because it would add 10 kB gzipped to every page,
// and leave most of this file in place: it shows a trailing `**`, `\` or half an entity, drops the bracket of
// `items[0`, and gives half an image an address.

import { MAX_FENCE_INFO } from './dialect.js';
import { maskFormulas, withoutOpenFormula } from './math.js';

/** A last line of nothing but markers could still become a list item, a rule, a fence or an underline. */
const ONLY_MARKERS = /(?:[ \t>#=_*+`~|:-]|\d{1,9}(?:[.)]|$)(?!\d))*(?:\[[ xX]?\]? ?)?$/y;
const DEFINITION = /[ >]*\[[^\]]+\]:/y;
/** The language of a fence is not known until its line ends: `js` may become `json`. */
const OPENING_FENCE = new RegExp(`[ \\t>]*(?:\`{3,}|~{3,})[^\`~]{0,${MAX_FENCE_INFO}}$`, 'y');
/** A first row of cells, which is a table only once the row of dashes under it is whole. */
const TABLE_HEAD = /(?<!\|.*\n)^[ >]*\|.*(?:\n[ >|:-]*)?$(?![^])/m;

/** An escape, a code span (closed or not), a link's target, an address, or a run of emphasis markers. */
const INLINE_SYNTAX = /\\[^]|(`+)(?:[^]*?[^`]\1(?!`)|([^]*))|\]\([^()]*\)|:\/\/[^\s*]*|\*+|_+|~~/g;
const OPEN_LINK =
  /(?<![\w\\\]])(!?)\[(?!\^)([^[\]]{0,300})(?:\](?:\((?:[^()]|\([^()]*\))*(?:\([^()]*)?|\[[^\]]*)?)?$/;
/** Half of a marker, an escape, an entity, an autolink, a `<br>`, a footnote reference or a character. */
const OPEN_END =
  /(?:(?<![*_~\\])[*_~]{1,6}|(?<!\\)\\|&#?\w{0,31}|<(?:h?t{0,2}p?s?|https?:[^\s<>]*|br? ?\/?)|\[\^[\w-]{0,64}|(?<!\S)!|[\ud800-\udbff])$/;

/** `source` without a last line whose meaning depends on what comes next. */
export function withoutUnfinishedLine(source: string): string {
  const lineStart = source.lastIndexOf('\n') + 1;
  for (const pattern of [ONLY_MARKERS, DEFINITION, OPENING_FENCE]) {
    pattern.lastIndex = lineStart;
    if (pattern.test(source)) return source.slice(0, lineStart);
  }
  return source;
}

/** The text of a paragraph without what may be the start of a table. */
export function withoutTableHead(text: string): string {
  return text.includes('|') ? text.replace(TABLE_HEAD, '') : text;
}

/** Inline text as it will probably turn out: open emphasis and code closed, half a link reduced to its words. */
export function completeInline(written: string, math: boolean): string {
  const closersOf = (text: string) => missingClosers(math ? maskFormulas(text) : text);
  let text = written;
  if (closersOf(text).code) {
    // Backticks at the very end are an opener with nothing in it yet, or part of the closer.
    text = text.replace(/(?<!`)`+$/, '');
  } else {
    if (math) text = withoutOpenFormula(text);
    text = withoutOpenLink(text, math).replace(OPEN_END, '');
  }
  text = text.trimEnd();
  const { code, emphasis } = closersOf(text);
  return text + code + emphasis;
}

function withoutOpenLink(text: string, math: boolean): string {
  const link = OPEN_LINK.exec(text);
  if (!link) return text;
  // The bracket of `$[0, 1)$` opens no link.
  const isInFormula = math && maskFormulas(text)[link.index] !== text[link.index];
  if (isInFormula) return text;
  const [, imageMarker, words] = link;
  return text.slice(0, link.index) + (imageMarker ? '' : words);
}

function missingClosers(text: string): { code: string; emphasis: string } {
  let emphasis = '';
  for (const { 0: run, 1: backticks = '', 2: unclosedCode, index } of text.matchAll(INLINE_SYNTAX)) {
    if (unclosedCode !== undefined) return { code: backticks, emphasis };
    if (!/^[*_~]/.test(run)) continue;
    const before = text[index - 1] ?? ' ';
    const after = text[index + run.length] ?? ' ';
    const canClose = /\S/.test(before) && !(run[0] === '_' && /\w/.test(after));
    // `2*3` and `snake_case` are rarely the start of emphasis.
    const canOpen = /\S/.test(after) && (run === '**' || !/\w/.test(before));
    if (canClose && emphasis.startsWith(run)) emphasis = emphasis.slice(run.length);
    else if (canOpen) emphasis = run + emphasis;
  }
  return { code: '', emphasis };
}

/** A last line of nothing but markers could still become a list item, a rule, a fence or an underline. */
const MARKERS = /(?:[ \t>#=_*+`~|:-]|\d{1,9}(?:[.)]|$)(?!\d))*(?:\[[ xX]?\]? ?)?$/y;
const DEFINITION = /[ >]*\[[^\]]+\]:/y;
/** A first row of cells, which is a table only once the row of dashes under it is whole. */
const TABLE_HEAD = /(?<!\|.*\n)^[ >]*\|.*(?:\n[ >|:-]*)?$(?![^])/m;

const INLINE_SYNTAX = /\\[^]|(`+)(?:[^]*?[^`]\1(?!`)|([^]*))|\]\([^()]*\)|:\/\/[^\s*]*|\*+|_+|~~/g;
const OPEN_LINK =
  /(?<![\w\\\]])(!?)\[([^[\]]{0,300})(?:\](?:\((?:[^()]|\([^()]*\))*(?:\([^()]*)?|\[[^\]]*)?)?$/;
const OPEN_END =
  /(?:(?<![*_~\\])[*_~]{1,6}|(?<!\\)\\|&#?\w{0,31}|<(?:h?t{0,2}p?s?|https?:[^\s<>]*)|(?<!\S)!|[\ud800-\udbff])$/;

/** `source` without a last line whose meaning depends on what comes next. */
export function withoutUnfinishedLine(source: string): string {
  const start = (MARKERS.lastIndex = DEFINITION.lastIndex = source.lastIndexOf('\n') + 1);
  return MARKERS.test(source) || DEFINITION.test(source) ? source.slice(0, start) : source;
}

/** The text of a paragraph without what may be the start of a table. */
export function withoutTableHead(text: string): string {
  return text.includes('|') ? text.replace(TABLE_HEAD, '') : text;
}

/** Inline text as it will probably turn out: open emphasis and code closed, half a link reduced to its words. */
export function finishInline(text: string): string {
  const code = scan(text).code;
  if (code === undefined) {
    text = text.replace(OPEN_LINK, (_, image: string, words: string) => (image ? '' : words));
    text = text.replace(OPEN_END, '').trimEnd();
  } else {
    // Backticks at the very end are an opener with nothing in it yet, or part of the closer.
    text = text.replace(/(?<!`)`+$/, '').trimEnd();
  }
  const open = scan(text);
  return text + (open.code ?? '') + open.emphasis;
}

/** The closers that `text` still owes. */
function scan(text: string): { code?: string; emphasis: string } {
  let emphasis = '';
  for (const { 0: run, 1: ticks, 2: unclosed, index } of text.matchAll(INLINE_SYNTAX)) {
    if (unclosed !== undefined) return { code: ticks, emphasis };
    if (!/^[*_~]/.test(run)) continue;
    const before = text[index - 1] ?? ' ';
    const after = text[index + run.length] ?? ' ';
    // `2*3` and `snake_case` are rarely the start of emphasis.
    const inWord = /\w/.test(before) && run !== '**';
    if (/\S/.test(before) && emphasis.startsWith(run) && !(run[0] === '_' && /\w/.test(after))) {
      emphasis = emphasis.slice(run.length);
    } else if (/\S/.test(after) && !inWord) {
      emphasis = run + emphasis;
    }
  }
  return { emphasis };
}

import { Tokenizer, type Tokens } from 'marked';
import { HAS_CJK, URL_END } from './cjk.js';
import { FOOTNOTE_START } from './footnotes.js';
import { findFormulas, MATH_BLOCK_START } from './math.js';
import { rejoinFormulas } from './table-math.js';
import type { CodeToken } from './tokens.js';

const QUOTED_ITEM = />[ \t]*([-*+]|\d+[.)])\s/;
/** A line of a quote that lacks the `>`, before one that has it. */
const LAZY_LINE = /\n(?! {0,3}>).+(?=\n {0,3}>)/g;
const OPENING_FENCE = /^( {0,3}(`{3,}|~{3,}))([^\n]*)/;
/** Text without this has no footnote and no display formula that could move the end of a paragraph. */
const MOVES_PARAGRAPH_END = /\[\^|\$\$|\\\[/;

/** Each opener that finds no closer has searched the rest of its text, so only this many may try. */
const MAX_UNCLOSED = 32;
/** Short rows are padded to the header's width, so a little text could ask for a million cells. */
const MAX_COLUMNS = 100;
/** Every piece of a long code block is parsed behind its opening line, so that line has to be short. */
const MAX_FENCE = 255;
export const MAX_FENCE_INFO = 1000;

/** Where replies differ from GFM as marked reads it. */
export class Dialect extends Tokenizer {
  /** How many emphasis openers in the current text found no closer. */
  unclosed = 0;

  constructor(private readonly math: boolean) {
    super();
  }

  /** Raw HTML is text. */
  override html(): undefined {}
  override tag(): undefined {}

  /** The exception is `<br>`, which is the only way to break a line in a table cell. */
  override br(source: string): Tokens.Br | undefined {
    const tag = /^<br ?\/?>/i.exec(source);
    return tag ? { type: 'br', raw: tag[0] } : super.br(source);
  }

  override fences(source: string): CodeToken | undefined {
    const [line, start, fence, info] = OPENING_FENCE.exec(source) ?? [];
    if (!line || !fence || info === undefined || fence.length > MAX_FENCE) return undefined;
    const token: CodeToken | undefined = super.fences(source);
    if (!token) return undefined;

    const lastLine = token.raw.slice(Math.max(line.length, token.raw.lastIndexOf('\n')));
    const closed = /^\n {0,3}[`~]+ *$/.test(lastLine) && lastLine.trimStart().startsWith(fence);
    const hasCode = token.raw.trimEnd().length > line.length;
    if (info.length <= MAX_FENCE_INFO) return { ...token, fence: { opening: line, hasCode, closed } };

    // So long a line is code whose line break was forgotten.
    const lang = /^[\w+#-]{1,32}(?= )/.exec(info)?.[0] ?? '';
    const firstLine = info.slice(lang.length).trimStart();
    const text = token.text ? `${firstLine}\n${token.text}` : firstLine;
    return { ...token, lang, text, fence: { opening: start + lang, hasCode: true, closed } };
  }

  /** marked 18.0 loses text when a quoted list goes on after a line with no `>`, so the quote ends with that line. */
  override blockquote(source: string): Tokens.Blockquote | undefined {
    if (!/^ {0,3}>/.test(source)) return undefined;
    // The quote is at most this much. Matching it exactly takes seconds in WebKit.
    const quote = source.split('\n\n', 1)[0]!;
    const firstItem = quote.search(QUOTED_ITEM);
    LAZY_LINE.lastIndex = firstItem;
    const hasLazyLine = firstItem >= 0 && LAZY_LINE.test(quote);
    return super.blockquote(hasLazyLine ? quote.slice(0, LAZY_LINE.lastIndex) : quote);
  }

  override table(source: string): Tokens.Table | undefined {
    const dashes = source.split('\n', 2)[1] ?? '';
    if (!/[:|]/.test(dashes) || dashes.split(/-+/).length > MAX_COLUMNS + 1) return undefined;
    const token = super.table(source);
    if (token && this.math && /\$|\\\(/.test(token.raw)) rejoinFormulas(token);
    return token;
  }

  /** A line of `=` or `-` inside a formula underlines nothing. */
  override lheading(source: string): Tokens.Heading | undefined {
    const token = super.lheading(source);
    if (!token) return undefined;
    const length = token.raw.lastIndexOf('\n');
    return this.#paragraphEnd(source, length) === length ? token : undefined;
  }

  override paragraph(source: string): Tokens.Paragraph | undefined {
    return this.#withMovedEnd(super.paragraph(source), source);
  }

  /** A line of an item in a tight list. */
  override text(source: string): Tokens.Text | undefined {
    return this.#withMovedEnd(super.text(source), source);
  }

  /** Plain text stops before a dollar sign, which may open a formula. */
  override inlineText(source: string): Tokens.Text | undefined {
    if (!this.math) return super.inlineText(source);
    const leadingDollars = source[0] === '$' ? source.search(/[^$]|$/) : 0;
    const nextDollar = source.indexOf('$', leadingDollars);
    return super.inlineText(nextDollar < 0 ? source : source.slice(0, nextDollar));
  }

  override emStrong(source: string, masked: string, before = ''): Tokens.Em | Tokens.Strong | undefined {
    const opener = /[\p{L}\p{N}]/u.test(before) ? /^\*+[^\s*]/u : /^(\*+[^\s*]|_+[^\s_])/u;
    return this.#delimited(opener.exec(source), before, (previous) =>
      super.emStrong(source, masked, previous),
    );
  }

  /** One tilde is not enough: replies use it for "about" and for ranges. */
  override del(source: string, masked: string, before = ''): Tokens.Del | undefined {
    const opener = /^~~[^\s~]/u;
    return this.#delimited(opener.exec(source), before, (previous) => super.del(source, masked, previous));
  }

  override url(source: string): Tokens.Link | undefined {
    const link = super.url(source);
    const end = link ? link.raw.search(URL_END) : -1;
    return end < 0 ? link : super.url(source.slice(0, end));
  }

  #delimited<T>(
    opener: string[] | null,
    before: string,
    lex: (before: string) => T | undefined,
  ): T | undefined {
    if (!opener || this.unclosed > MAX_UNCLOSED) return undefined;
    const token = lex(HAS_CJK.test(before + opener[0]) ? '' : before);
    if (!token) this.unclosed++;
    return token;
  }

  #withMovedEnd<T extends Tokens.Paragraph | Tokens.Text>(
    token: T | undefined,
    source: string,
  ): T | undefined {
    if (!token) return undefined;
    const end = this.#paragraphEnd(source, token.raw.length);
    if (end === token.raw.length) return token;
    const raw = source.slice(0, end);
    return { ...token, raw, text: raw };
  }

  /**
   * Where a paragraph ends that GFM ends at `length`. It ends sooner if a line starts a footnote or a block of
   * maths, and later if `length` is inside a formula.
   */
  #paragraphEnd(source: string, length: number): number {
    if (!MOVES_PARAGRAPH_END.test(source.slice(0, length))) return length;
    const untilBlankLine = source.split(/\n[ \t]*\n/, 1)[0]!;
    const formulas = this.math ? findFormulas(untilBlankLine).formulas : [];

    for (let end = source.indexOf('\n'); end >= 0; end = source.indexOf('\n', end + 1)) {
      if (formulas.some((formula) => formula.start < end && end < formula.end)) continue;
      if (end >= length || this.#startsBlock(source, end + 1)) return end;
    }
    return source.length;
  }

  #startsBlock(source: string, index: number): boolean {
    FOOTNOTE_START.lastIndex = index;
    MATH_BLOCK_START.lastIndex = index;
    return FOOTNOTE_START.test(source) || (this.math && MATH_BLOCK_START.test(source));
  }
}

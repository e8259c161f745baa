import { Tokenizer, type Tokens } from 'marked';

const CJK = '\\p{scx=Han}\\p{scx=Kana}\\p{scx=Hira}\\p{scx=Hang}\\u3001-\\u303f\\uff01-\\uffef';
const HAS_CJK = new RegExp(`[${CJK}]`, 'u');
const DELIMITER_RUN = /(?<=([^*~]|^))[*~]+(?=([^*~]|$))/gu;
const PUNCTUATION = /[\p{P}\p{S}]/u;
/** CJK punctuation ends a bare URL. So does a CJK letter straight after the host, though not one in a path. */
const URL_END = new RegExp(
  `[\\s<“”‘’…—\\u3001-\\u3003\\u3008-\\u301f\\uff01-\\uff0f\\uff1a-\\uff20\\uff5e]|(?=[${CJK}])(?<=^(\\w+://)?[\\w.:-]*\\w)`,
  'u',
);

const QUOTED_ITEM = />[ \t]*([-*+]|\d+[.)])\s/;
/** A line of a quote that lacks the `>`, before one that has it. */
const LAZY_LINE = /\n(?! {0,3}>).+(?=\n {0,3}>)/g;

/** Each opener that finds no closer has searched the rest of its text, so only this many may try. */
const MAX_UNCLOSED = 32;
/** Short rows are padded to the header's width, so a little text could ask for a million cells. */
const MAX_COLUMNS = 100;

/**
 * CommonMark wants a space outside emphasis that starts or ends with punctuation, and CJK text has no
 * spaces. This hides such punctuation from the search for closers, wherever a delimiter touches CJK.
 */
export function maskCjkPunctuation(source: string): string {
  if (!HAS_CJK.test(source)) return source;
  const units = source.split('');
  for (const { 0: run, 1: before = '', 2: after = '', index } of source.matchAll(DELIMITER_RUN)) {
    if (!HAS_CJK.test(before + after)) continue;
    if (PUNCTUATION.test(before)) units.fill('a', index - before.length, index);
    if (PUNCTUATION.test(after)) units.fill('a', index + run.length, index + run.length + after.length);
  }
  return units.join('');
}

/** Where replies differ from GFM as marked reads it. */
export class Dialect extends Tokenizer {
  /** Openers in the current text that found no closer. */
  unclosed = 0;

  // Raw HTML is text.
  override html(): undefined {}
  override tag(): undefined {}

  // marked 18.0 loses text when a quoted list goes on after a line with no `>`, so the quote ends with that line.
  override blockquote(source: string): Tokens.Blockquote | undefined {
    if (!/^ {0,3}>/.test(source)) return;
    const quote = source.split('\n\n', 1)[0]!; // At most this much. Matching it exactly takes seconds in WebKit.
    const item = (LAZY_LINE.lastIndex = quote.search(QUOTED_ITEM));
    return super.blockquote(item >= 0 && LAZY_LINE.test(quote) ? quote.slice(0, LAZY_LINE.lastIndex) : quote);
  }

  override table(source: string): Tokens.Table | undefined {
    const dashes = source.split('\n', 2)[1] ?? '';
    if (/[:|]/.test(dashes) && dashes.split(/-+/).length <= MAX_COLUMNS + 1) return super.table(source);
  }

  override emStrong(source: string, masked: string, before = ''): Tokens.Em | Tokens.Strong | undefined {
    const opener = (/[\p{L}\p{N}]/u.test(before) ? /^\*+[^\s*]/u : /^(\*+[^\s*]|_+[^\s_])/u).exec(source);
    return this.delimited(opener, before, (previous) => super.emStrong(source, masked, previous));
  }

  // One tilde is not enough: replies use it for "about" and for ranges.
  override del(source: string, masked: string, before = ''): Tokens.Del | undefined {
    const opener = /^~~[^\s~]/u.exec(source);
    return this.delimited(opener, before, (previous) => super.del(source, masked, previous));
  }

  override url(source: string): Tokens.Link | undefined {
    const link = super.url(source);
    const end = link ? link.raw.search(URL_END) : -1;
    return end < 0 ? link : super.url(source.slice(0, end));
  }

  private delimited<T>(
    opener: string[] | null,
    before: string,
    lex: (before: string) => T | undefined,
  ): T | undefined {
    if (!opener || this.unclosed > MAX_UNCLOSED) return;
    const token = lex(HAS_CJK.test(before + opener[0]) ? '' : before);
    if (!token) this.unclosed++;
    return token;
  }
}

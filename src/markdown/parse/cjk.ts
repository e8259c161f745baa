// Chinese, Japanese and Korean text has no spaces around its punctuation, which CommonMark and GFM rely on.

const CJK = '\\p{scx=Han}\\p{scx=Kana}\\p{scx=Hira}\\p{scx=Hang}\\u3001-\\u303f\\uff01-\\uffef';
export const HAS_CJK = new RegExp(`[${CJK}]`, 'u');

/** CJK punctuation ends a bare URL. So does a CJK letter straight after the host, though not one in a path. */
export const URL_END = new RegExp(
  `[\\s<“”‘’…—\\u3001-\\u3003\\u3008-\\u301f\\uff01-\\uff0f\\uff1a-\\uff20\\uff5e]|(?=[${CJK}])(?<=^(\\w+://)?[\\w.:-]*\\w)`,
  'u',
);

const DELIMITER_RUN = /(?<=([^*~]|^))[*~]+(?=([^*~]|$))/gu;
const PUNCTUATION = /[\p{P}\p{S}]/u;

/**
 * CommonMark wants a space outside emphasis that starts or ends with punctuation. This hides such
 * punctuation from the search for closers, wherever a delimiter touches CJK text.
 */
export function maskCjkPunctuation(source: string): string {
  if (!HAS_CJK.test(source)) return source;
  const units = source.split('');
  for (const { 0: run, 1: before = '', 2: after = '', index } of source.matchAll(DELIMITER_RUN)) {
    if (!HAS_CJK.test(before + after)) continue;
    const end = index + run.length;
    if (PUNCTUATION.test(before)) units.fill('a', index - before.length, index);
    if (PUNCTUATION.test(after)) units.fill('a', end, end + after.length);
  }
  return units.join('');
}

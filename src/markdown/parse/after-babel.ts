// React Native runs every package through Babel, which rewrites regular expression literals. marked builds its
// patterns by joining the sources of such literals, and two of the rewrites do not survive that.
import type { Tokenizer } from 'marked';

const SURROGATE_PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;
const PUNCTUATION = /[\p{P}\p{S}]/u;

/**
 * Babel spells `\p{…}` out in surrogate pairs, which never match under marked's `u` flag, so `**Done 🎉**` would find
 * no closer. This puts plain characters of the same kind, and the same length, in place of each pair.
 */
export const maskSurrogatePairs = (source: string): string =>
  source.replace(SURROGATE_PAIR, (character) => (PUNCTUATION.test(character) ? '++' : 'aa'));

/**
 * Babel turns a named back-reference into `\1`. In the joined pattern that skips code spans, that is another group,
 * and all emphasis after a code span would be lost. The backticks are its third.
 */
export function mendBackReference(tokenizer: Tokenizer): void {
  const { rules } = tokenizer;
  const { source, flags } = rules.inline.blockSkip;
  const index = source.lastIndexOf('\\1');
  if (index < 0) return;
  const blockSkip = new RegExp(`${source.slice(0, index)}\\3${source.slice(index + 2)}`, flags);
  tokenizer.rules = { ...rules, inline: { ...rules.inline, blockSkip } };
}

import type { Direction } from './tree.js';

/** Hebrew, Arabic, Syriac, Thaana, N'Ko and their neighbours, with their presentation forms. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Code, formulas, addresses and tags, which are in Latin letters whatever the language. */
const NOT_PROSE = /`+[^`]*`+|\$\$?[^$]+\$\$?|\\\([^()]*\\\)|\]\([^()]*\)|:\/\/\S+|<br ?\/?>/g;

/** A name of several capitalised words, a character of a script without spaces, or any other word. */
const WORD = /\p{Lu}[\p{L}\p{M}\d]*(?:[ .-]\p{Lu}[\p{L}\p{M}\d]*)*|[\u3040-\u9fff]|\p{L}[\p{L}\p{M}]*/gu;

/**
 * The direction of the language that most words of `source` are in, or `undefined` if it has no
 * right-to-left letter. The first letter, which `dir="auto"` goes by, is often that of a product's name.
 */
export function directionOf(source: string): Direction | undefined {
  if (!RIGHT_TO_LEFT.test(source)) return undefined;
  const words = source.replace(NOT_PROSE, ' ').match(WORD) ?? [];
  const rightToLeft = words.filter((word) => RIGHT_TO_LEFT.test(word)).length;
  // Right-to-left prose borrows Latin terms far more often than the reverse, so two words in five are enough.
  return rightToLeft > 0 && rightToLeft >= 0.4 * words.length ? 'rtl' : 'ltr';
}

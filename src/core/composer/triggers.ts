// The rules of triggers: which word opens a list, and what choosing an item does to the text.
import { isObject } from '../../util/json.js';
import type { TriggerConfig } from '../registry/types.js';
import type { TriggerItem } from './types.js';

/** A word at the caret that starts with a trigger's character. */
export interface TriggerWord {
  trigger: TriggerConfig;
  /** Where the word starts and ends in the text. */
  start: number;
  end: number;
  /** What lies between the character and the caret. */
  query: string;
}

const isSpace = (character: string): boolean => /\s/.test(character);

export function findTriggerWord(
  text: string,
  caret: number,
  triggerOf: (character: string) => TriggerConfig | undefined,
): TriggerWord | undefined {
  let start = caret;
  while (start > 0 && !isSpace(text[start - 1]!)) start--;
  const typed = text.slice(start, caret);
  // Destructuring takes a whole code point, so the character may be an emoji.
  const [character] = typed;
  const trigger = character && triggerOf(character);
  if (!trigger) return undefined;
  let end = caret;
  while (end < text.length && !isSpace(text[end]!)) end++;
  return { trigger, start, end, query: typed.slice(character.length) };
}

/** The text with an item's `insert` in place of the word, and where the caret goes. */
export function replaceWord(
  text: string,
  { start, end }: TriggerWord,
  { insert = '' }: TriggerItem,
): { text: string; caret: number } {
  return { text: text.slice(0, start) + insert + text.slice(end), caret: start + insert.length };
}

const isItem = (item: unknown): item is TriggerItem =>
  isObject(item) &&
  typeof item.label === 'string' &&
  (item.insert === undefined || typeof item.insert === 'string') &&
  (item.run === undefined || typeof item.run === 'function');

/** Returns what `search` gave, or throws a `TypeError` if that is not a list of items. */
export function checkItems(items: unknown): readonly TriggerItem[] {
  if (Array.isArray(items) && items.every(isItem)) return items;
  throw new TypeError('"search" must give an array of { label, description?, insert?, run? }.');
}

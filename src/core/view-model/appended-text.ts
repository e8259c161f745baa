import type { ReasoningPart, TextPart } from './types.js';

type WrittenPart = TextPart | ReasoningPart;

/** The text that a part has gained since an earlier version of it, or `undefined` if its text was replaced. */
export function appendedText(before: WrittenPart, after: WrittenPart): string | undefined {
  return after.text.startsWith(before.text) ? after.text.slice(before.text.length) : undefined;
}

import { textSince, type TextVersion } from '../../util/text-version.js';
import type { ReasoningPart, TextPart } from './types.js';

type WrittenPart = TextPart | ReasoningPart;

const versions = new WeakMap<WrittenPart, TextVersion>();

/** Notes which version of its entry's text a part shows. */
export function setTextVersion(part: WrittenPart, version: TextVersion): void {
  versions.set(part, version);
}

/**
 * The text that a part has gained since an earlier version of it, or `undefined` if its text was replaced.
 * The cost depends on what was gained, and not on the length of the text.
 */
export function appendedText(before: WrittenPart, after: WrittenPart): string | undefined {
  const appended = textSince(versions.get(before), versions.get(after));
  return appended ?? (before.text === after.text ? '' : undefined);
}

import type { ContentPart } from '../../protocol/types.js';
import { toParts } from '../content.js';
import type { MessageContent } from '../props.js';
import type { Entry } from '../transcript/entries.js';

/** These limits are for files that travel inside their message. An uploaded file has none. */
export const MAX_FILE_BYTES = 20 * 2 ** 20;
/**
 * A server may send the whole history back as one event, and an event may have 64 MiB.
 * This much is 56 MiB in base64, which leaves room for the rest of the thread.
 */
const MAX_THREAD_BYTES = 42 * 2 ** 20;

function inlineBytes(part: ContentPart): number {
  if (part.type === 'text' || part.source.type !== 'data') return 0;
  const { value } = part.source;
  // Four characters of base64 are three bytes, less one for each `=` at the end.
  const padding = value.slice(-2).split('=').length - 1;
  return (value.length * 3) / 4 - padding;
}

export const isTooLarge = (part: ContentPart): boolean => inlineBytes(part) > MAX_FILE_BYTES;

export const contentsOf = (entries: readonly Entry[]): MessageContent[] =>
  entries.flatMap((entry) => (entry.kind === 'text' ? [entry.content] : []));

/** The first of some new parts for which a thread has no room beside its `earlier` messages. */
export function firstOverLimit(earlier: MessageContent[], parts: ContentPart[]): ContentPart | undefined {
  if (!parts.some(inlineBytes)) return undefined;
  let total = 0;
  for (const part of earlier.flatMap(toParts)) total += inlineBytes(part);
  return parts.find((part) => {
    const bytes = inlineBytes(part);
    total += bytes;
    return bytes > 0 && total > MAX_THREAD_BYTES;
  });
}

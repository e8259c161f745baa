// How the files of a message decide whether it goes now, waits, or returns to the composer.
import type { Report } from '../../protocol/problems.js';
import type { ContentPart } from '../../protocol/types.js';
import { nonEmpty } from '../../util/json.js';
import { textOf, toParts } from '../content.js';
import type { MessageContent } from '../props.js';
import type { Thread } from '../threads/thread.js';
import { firstOverLimit, isTooLarge } from './limits.js';
import { fileMessage, type Upload } from './types.js';

const nameOf = (part: ContentPart): string => nonEmpty(part.metadata?.filename) ?? 'An attachment';

/**
 * Returns whether the files of a message may follow the `earlier` messages. If they may not, the message goes back
 * to the composer, without any file that is too large by itself.
 */
export function checkFiles(
  thread: Thread,
  content: MessageContent,
  earlier: MessageContent[],
  report: Report,
): boolean {
  const parts = toParts(content);
  const oversized = parts.find(isTooLarge);
  const refused = oversized ?? firstOverLimit(earlier, parts);
  if (!refused) return true;
  thread.draft.restore([parts.filter((part) => !isTooLarge(part))]);
  const label = oversized ? 'attachmentSize' : 'attachmentTotal';
  const name = nameOf(refused);
  // The cause lets a view say the same in its own language.
  report('attachment-refused', fileMessage(label, name), { label, name });
  return false;
}

/** The unfinished files that go with a message. If the composer holds other text, they stay with that. */
export function uploadsFor({ draft, files }: Thread, content: MessageContent): Upload[] {
  const typed = draft.value.text.trim();
  if (typed && typed !== textOf(content).trim()) return [];
  return files.uploads.filter(({ messageId }) => !messageId);
}

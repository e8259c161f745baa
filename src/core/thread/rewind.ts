import type { Thread } from './thread.js';

/**
 * Removes the entries from `index` on. A runtime would bring them back with its next replay, so their
 * ids are noted for the next run to carry.
 */
export function rewind(thread: Thread, index: number): void {
  const removed = thread.entries.slice(index);
  thread.arrange(thread.entries.slice(0, index));
  const ids = removed.map(({ envelope }) => envelope.id).filter((id) => !thread.partsOf(id).length);
  thread.setProgress({ dropped: [...new Set([...thread.progress.dropped, ...ids])], followUpDue: false });
}

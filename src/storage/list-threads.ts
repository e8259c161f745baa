import type { ThreadSummary } from '../core/ports/thread-store.js';

/** What `list` gives for the threads of a built-in store: those that have a message and match, newest first. */
export function listThreads(
  rows: readonly (ThreadSummary & { empty: boolean })[],
  query = '',
): ThreadSummary[] {
  const wanted = query.toLowerCase();
  return rows
    .filter(
      ({ empty, title, updatedAt }) => !empty && typeof title === 'string' && typeof updatedAt === 'number',
    )
    .filter(({ title }) => title.toLowerCase().includes(wanted))
    .map(({ id, title, updatedAt }) => ({ id, title, updatedAt }))
    .sort((a, b) => b.updatedAt - a.updatedAt);
}

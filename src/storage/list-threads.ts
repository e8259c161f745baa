import type { ListOptions, ThreadPage, ThreadSummary } from '../core/ports/thread-store.js';

const PAGE_SIZE = 50;

/** What `list` gives for the threads of a built-in store: those that have a message and match, newest first. */
export function listThreads(
  rows: readonly (ThreadSummary & { empty: boolean })[],
  { query = '', cursor = '0' }: Omit<ListOptions, 'signal'>,
): ThreadPage {
  const wanted = query.toLowerCase();
  const matches = rows
    .filter(
      ({ empty, title, updatedAt }) => !empty && typeof title === 'string' && typeof updatedAt === 'number',
    )
    .filter(({ title }) => title.toLowerCase().includes(wanted))
    .map(({ id, title, updatedAt }) => ({ id, title, updatedAt }))
    .sort((a, b) => b.updatedAt - a.updatedAt);
  const end = Number(cursor) + PAGE_SIZE;
  return {
    threads: matches.slice(Number(cursor), end),
    cursor: end < matches.length ? String(end) : undefined,
  };
}

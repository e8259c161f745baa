import type { ThreadSummary } from '../../headless/index.js';
import type { ThreadLabels } from './labels.js';

const DAY_MS = 86_400_000;

const startOfDay = (time: number): number => new Date(time).setHours(0, 0, 0, 0);

function headingFor(time: number, labels: ThreadLabels, locale: string | undefined): string {
  // Rounding absorbs the hour that a change of the clocks adds or takes away.
  const daysAgo = Math.round((startOfDay(Date.now()) - startOfDay(time)) / DAY_MS);
  if (daysAgo <= 0) return labels.threadsToday;
  if (daysAgo === 1) return labels.threadsYesterday;
  if (daysAgo <= 7) return labels.threadsLastWeek;
  if (daysAgo <= 30) return labels.threadsLastMonth;
  return new Date(time).toLocaleDateString(locale, { month: 'long', year: 'numeric' });
}

/** The threads under their headings, in the order that they had. */
export function groupByDate(
  threads: readonly ThreadSummary[],
  labels: ThreadLabels,
  locale?: string,
): Map<string, ThreadSummary[]> {
  const groups = new Map<string, ThreadSummary[]>();
  for (const thread of threads) {
    const heading = headingFor(thread.updatedAt, labels, locale);
    const group = groups.get(heading) ?? [];
    group.push(thread);
    groups.set(heading, group);
  }
  return groups;
}

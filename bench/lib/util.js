import { gzipSync } from 'node:zlib';

export const gzip = (bytes) => gzipSync(bytes, { level: 9 }).length;
export const round = (n) => Math.round(n * 10) / 10;
export const isOurs = (page) => /^(element|react|bundled)/.test(page);
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/** The median of each number in a list of like-shaped results. Of an even count, it is the higher one. */
export function median(runs) {
  const first = runs[0];
  if (typeof first === 'number') return runs.toSorted((a, b) => a - b)[runs.length >> 1];
  if (first?.constructor !== Object) return first;
  return Object.fromEntries(Object.keys(first).map((key) => [key, median(runs.map((run) => run?.[key]))]));
}

/** The runs of one scenario on one page, if there were any. */
export const cellOf = (results, scenario, page = 'element') =>
  results.find((result) => result.scenario === scenario && result.page === page);

import { readObject } from '../protocol/read-fields.js';
import type { Usage } from '../protocol/types.js';

const FIELDS = [
  'inputTokens',
  'outputTokens',
  'totalTokens',
  'cachedInputTokens',
  'cacheWriteInputTokens',
  'reasoningTokens',
] as const satisfies readonly (keyof Usage)[];

const isCount = (value: unknown): value is number => Number.isFinite(value) && (value as number) >= 0;

/** Adds up reports of usage, which may be malformed. A field that none has stays absent, as does an empty sum. */
export function sumUsage(reports: readonly unknown[]): Usage | undefined {
  const sums = FIELDS.flatMap((field) => {
    const counts = reports.map((report) => readObject(report)?.[field]).filter(isCount);
    return counts.length ? [[field, counts.reduce((sum, count) => sum + count)] as const] : [];
  });
  return sums.length ? Object.fromEntries(sums) : undefined;
}

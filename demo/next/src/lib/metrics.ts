// What the server and the page both know about the metrics.
import * as z from 'zod';

export const metricName = z.enum(['revenue', 'orders', 'refundRate']);
export type MetricName = z.infer<typeof metricName>;

interface Metric {
  title: string;
  definition: string;
  format: Intl.NumberFormatOptions;
}

export const METRICS: Record<MetricName, Metric> = {
  revenue: {
    title: 'Revenue',
    definition: 'What customers paid, in euros, before refunds and without tax.',
    format: { style: 'currency', currency: 'EUR', notation: 'compact', maximumSignificantDigits: 3 },
  },
  orders: {
    title: 'Orders',
    definition: 'Paid orders, counted in the month of payment.',
    format: { maximumFractionDigits: 0 },
  },
  refundRate: {
    title: 'Refund rate',
    definition: 'Refunded orders as a share of all paid orders.',
    format: { style: 'percent', minimumFractionDigits: 1 },
  },
};

/** The locale is fixed, so that the server and the browser write the same text. */
export function formatValue(metric: MetricName, value: number): string {
  return new Intl.NumberFormat('en-US', METRICS[metric].format).format(value);
}

export const metricQuery = z.object({ metric: metricName, by: z.enum(['month', 'region']) });
export type MetricQuery = z.infer<typeof metricQuery>;

export const point = z.object({ label: z.string(), value: z.number().nonnegative() });
export type Point = z.infer<typeof point>;

/** The JSON in a `chart` fence. */
export const chart = z.object({
  title: z.string(),
  metric: metricName,
  points: z.array(point).min(1).max(24),
});

export const alertRule = z.object({
  metric: metricName,
  direction: z.enum(['below', 'above']),
  threshold: z.number().describe('A monthly value. A rate is a fraction, such as 0.05.'),
});
export type AlertRule = z.infer<typeof alertRule>;

export function describeAlert({ metric, direction, threshold }: AlertRule): string {
  return `${METRICS[metric].title} ${direction} ${formatValue(metric, threshold)}`;
}

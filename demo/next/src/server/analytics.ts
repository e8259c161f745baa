import type { AlertRule, MetricName, MetricQuery, Point } from '@/lib/metrics';
import { query } from './database';

// The model picks from these tables, and writes no SQL itself.
const VALUES: Record<MetricName, string> = {
  revenue: 'sum(revenue)',
  orders: 'sum(orders)',
  refundRate: 'round((sum(refunds) / sum(orders))::numeric, 4)',
};
const LABELS: Record<MetricQuery['by'], string> = { month: "to_char(month, 'Mon')", region: 'region' };

export function queryMetric({ metric, by }: MetricQuery): Promise<Point[]> {
  const column = by === 'month' ? 'month' : 'region';
  return query<Point>(
    `select ${LABELS[by]} as label, ${VALUES[metric]}::float8 as value
     from sales group by ${column} order by ${column}`,
  );
}

/** With the call's id as the key, an approval that is sent twice makes one alert. */
export async function createAlert(userId: string, toolCallId: string, rule: AlertRule): Promise<void> {
  await query('insert into alerts values ($1, $2, $3) on conflict do nothing', userId, toolCallId, rule);
}

export function listAlerts(userId: string): Promise<{ id: string; rule: AlertRule }[]> {
  return query('select id, rule from alerts where user_id = $1 order by created_at', userId);
}

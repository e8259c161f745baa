import { describeAlert, formatValue, type MetricName, metricName, METRICS } from '@/lib/metrics';
import { listAlerts, queryMetric } from '@/server/analytics';

const change = new Intl.NumberFormat('en-US', { style: 'percent', signDisplay: 'exceptZero' });

/** The year's shape, from its lowest month to its highest. */
function Trend({ values }: { values: number[] }) {
  const highest = Math.max(...values);
  const range = highest - Math.min(...values) || 1;
  const points = values.map((value, month) => `${month * 8},${((highest - value) / range) * 32}`);
  return (
    <svg className="trend" viewBox="0 0 88 32" aria-hidden>
      <polyline points={points.join(' ')} />
    </svg>
  );
}

async function Tile({ metric }: { metric: MetricName }) {
  const months = await queryMetric({ metric, by: 'month' });
  const [previous, latest] = months.slice(-2);
  return (
    <li className="tile">
      <span className="muted">{METRICS[metric].title}</span>
      <strong>{formatValue(metric, latest.value)}</strong>
      <small className="muted">
        {change.format(latest.value / previous.value - 1)} on {previous.label}
      </small>
      <Trend values={months.map(({ value }) => value)} />
    </li>
  );
}

/** A server component. The assistant refreshes it after each run, which may have made an alert. */
export async function Dashboard({ userId }: { userId: string }) {
  const alerts = await listAlerts(userId);
  return (
    <aside className="dashboard" aria-label="Dashboard">
      <h2>December 2026</h2>
      <ul className="tiles">
        {metricName.options.map((metric) => (
          <Tile key={metric} metric={metric} />
        ))}
      </ul>
      <h2>Your alerts</h2>
      <ul className="alerts" aria-label="Your alerts">
        {alerts.map(({ id, rule }) => (
          <li key={id} className="tile">
            {describeAlert(rule)}
          </li>
        ))}
        {alerts.length === 0 && <li className="muted">None yet. Ask the analyst for one.</li>}
      </ul>
    </aside>
  );
}

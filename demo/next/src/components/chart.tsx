import type { CodeProps } from 'copilot-chat-element/react';
import { chart, formatValue } from '@/lib/metrics';

/** Gives `undefined` if the reply was stopped in the middle of the fence, or the model wrote a bad one. */
function readChart(code: string) {
  try {
    return chart.parse(JSON.parse(code));
  } catch {
    return undefined;
  }
}

/** Draws a `chart` fence. */
export function Chart({ code, streaming }: CodeProps) {
  if (streaming) return <div className="chart pending muted">Drawing a chart…</div>;
  const data = readChart(code);
  if (!data) return <p className="muted">This chart is incomplete.</p>;

  const { title, metric, points } = data;
  const highest = Math.max(...points.map(({ value }) => value)) || 1;
  return (
    <figure className="chart">
      <figcaption>{title}</figcaption>
      <ol>
        {points.map(({ label, value }, index) => (
          <li key={index}>
            <span className="label">{label}</span>
            <span className="bar" style={{ height: `${(value / highest) * 8}rem` }} />
            <span className="value">{formatValue(metric, value)}</span>
          </li>
        ))}
      </ol>
    </figure>
  );
}

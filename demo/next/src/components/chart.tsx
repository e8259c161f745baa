import type { CodeProps } from 'copilot-chat-element/react';
import { chart, formatValue } from '@/lib/metrics';

/** Draws a `chart` fence. If the model wrote a bad one, this throws, and the chat shows the fence as code. */
export function Chart({ code, streaming }: CodeProps) {
  if (streaming) return <div className="chart pending muted">Drawing a chart…</div>;

  const { title, metric, points } = chart.parse(JSON.parse(code));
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

import type { LinkProps } from 'copilot-chat-element/react';
import { type MetricName, metricName, METRICS } from '@/lib/metrics';

export function citedMetric(href: string): MetricName | undefined {
  return metricName.options.find((name) => href === `metric:${name}`);
}

/** Draws `[…](metric:revenue)` as a link to the metric's definition. Its words are the app's, not the model's. */
export function Citation({ href }: LinkProps) {
  const metric = citedMetric(href)!;
  const { title, definition } = METRICS[metric];
  return (
    <a className="citation" href={`/metrics#${metric}`} target="_blank" title={definition}>
      {title}
    </a>
  );
}

// What the scripted model says. It picks a scene by keyword, and takes its figures from the tools' real results.
import type { LanguageModel } from 'ai';
import { type AlertRule, formatValue, type MetricName, METRICS, type Point } from '@/lib/metrics';

type Model = Extract<LanguageModel, { specificationVersion: 'v4' }>;
export type Prompt = Parameters<Model['doStream']>[0]['prompt'];

export interface Step {
  text?: string;
  calls?: { toolName: string; input: object }[];
}

/** The JSON of each tool result since the user's message. A call that was declined or failed has `undefined`. */
type Results = unknown[];

const KEYWORDS: [RegExp, MetricName][] = [
  [/refund/i, 'refundRate'],
  [/order/i, 'orders'],
  [/revenue|sales/i, 'revenue'],
];

const ALERTS: Record<MetricName, AlertRule> = {
  revenue: { metric: 'revenue', direction: 'below', threshold: 150_000 },
  orders: { metric: 'orders', direction: 'below', threshold: 2000 },
  refundRate: { metric: 'refundRate', direction: 'above', threshold: 0.05 },
};

export function nextStep(prompt: Prompt): Step {
  const start = prompt.findLastIndex(({ role }) => role === 'user');
  const message = prompt[start];
  const parts = message?.role === 'user' ? message.content : [];
  const texts = parts.flatMap((part) => (part.type === 'text' ? part.text : []));
  const results = prompt
    .slice(start)
    .flatMap((each) => (each.role === 'tool' ? each.content : []))
    .filter((part) => part.type === 'tool-result')
    .map(({ output }) => (output.type === 'json' ? output.value : undefined));

  const attachments = texts.filter((text) => text.startsWith('The attachment '));
  if (attachments.length > 0) return { text: attachments.map(describeAttachment).join('\n\n') };
  if (parts.some(({ type }) => type === 'file'))
    return { text: 'The file arrived. Only a real model can look at it.' };

  const question = texts.join(' ');
  const metric = KEYWORDS.find(([keyword]) => keyword.test(question))?.[1];
  if (/alert/i.test(question)) return createAlert(metric ?? 'revenue', results);
  if (metric) return report(metric, results);
  return {
    text: 'I follow a script. Ask about **revenue**, **orders** or **refunds**, ask for an **alert**, or attach a CSV file.',
  };
}

function describeAttachment(attachment: string): string {
  const [introduction, header, ...rows] = attachment.trim().split(/[\r\n]+/);
  if (!header) return introduction.replace(/holds:$/, 'is empty.');
  const count = rows.length === 1 ? '1 row' : `${rows.length} rows`;
  return `Your file has ${count} below the heading \`${header}\`.`;
}

function createAlert(metric: MetricName, results: Results): Step {
  if (results.length === 0) return { calls: [{ toolName: 'createAlert', input: ALERTS[metric] }] };
  return { text: results[0] ? 'The alert is on your dashboard.' : 'I have not created the alert.' };
}

function report(metric: MetricName, results: Results): Step {
  if (results.length === 0) {
    return { calls: ['month', 'region'].map((by) => ({ toolName: 'queryMetric', input: { metric, by } })) };
  }
  // The two queries run at once, so their results can come in either order.
  const series = results.filter((result): result is Point[] => Array.isArray(result));
  const [regions, months] = series.toSorted((a, b) => a.length - b.length);
  if (!months) return { text: 'I could not read the figures.' };

  const { title } = METRICS[metric];
  const say = ({ value }: Point) => `**${formatValue(metric, value)}**`;
  const top = regions.reduce((best, region) => (region.value > best.value ? region : best));
  const paragraphs = [
    `${title} went from ${say(months[0])} in January to ${say(months.at(-1)!)} in December. [${title}](metric:${metric})`,
    ['```chart', JSON.stringify({ title: `${title} by month`, metric, points: months }), '```'].join('\n'),
    `Of the regions, ${top.label} is highest, with ${say(top)} for the year.`,
  ];
  return { text: paragraphs.join('\n\n') };
}

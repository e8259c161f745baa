// What the report and the manual's tables share.
import { isOurs, median } from './util.js';

export const number = (value, digits = 0) => value.toLocaleString('en', { maximumFractionDigits: digits });

export const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

export function verdicts(targets) {
  const rows = targets.map(({ name, value, most = Infinity, least = -Infinity }) => [
    name,
    number(value, 2),
    most < Infinity ? `≤ ${number(most, 2)}` : `≥ ${least}`,
    value >= least && value <= most ? 'holds' : '**missed**',
  ]);
  return table(['Target', 'Measured', 'Limit', 'Verdict'], rows);
}

function runCounts(results) {
  const counts = results.map(({ runs }) => runs.length);
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  if (least < most) return `the median of ${least} to ${most} runs`;
  return most === 1 ? 'from one run' : `the median of ${most} runs`;
}

/** On what and how often the figures were measured. */
export function conditions(results) {
  const machines = [...new Set(results.map(({ machine }) => machine))].join(' and ');
  const load = median(results.map(({ loadAverage }) => loadAverage));
  const ours = results.filter(({ page }) => isOurs(page));
  const others = results.filter(({ page }) => !isOurs(page));
  return [
    `Measured on ${machines}, at a load average of ${load}.`,
    ours.length && `Each of the chat's figures is ${runCounts(ours)}.`,
    others.length && `Each figure of a peer or the floor is ${runCounts(others)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

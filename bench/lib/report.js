// The results as Markdown tables.
import { targets } from './targets.js';

const number = (value, digits = 0) => value.toLocaleString('en', { maximumFractionDigits: digits });
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const cost = (step) => step && `${number(step.cpuMs)} / ${number(step.longestTaskMs)}`;

const FIGURES = {
  'kB by the first reply': ({ firstReplyKB }) => firstReplyKB,
  'kB by the first code fence': ({ firstFenceKB }) => firstFenceKB,
  load: ({ load }) => cost(load),
  stream: ({ stream, unfinished }) => cost(stream) ?? unfinished,
  reopen: ({ reopen }) => cost(reopen),
  'heap, MB': ({ memory }) => memory && number(memory.heapMB, 1),
  'updates a second': ({ updatesPerSecond }) => (updatesPerSecond ? number(updatesPerSecond) : undefined),
  'lines missing': ({ missingLines }) => missingLines || undefined,
};

function figures(results) {
  const distinct = (key) => [...new Set(results.map((result) => result[key]))];
  const pages = distinct('page');
  const rows = distinct('scenario').flatMap((scenario) =>
    Object.entries(FIGURES).map(([figure, read]) => [
      `${scenario}: ${figure}`,
      ...pages.map((page) => {
        const result = results.find((each) => each.scenario === scenario && each.page === page);
        return read(result?.median ?? {}) ?? '';
      }),
    ]),
  );
  return table(
    ['CPU / longest task, ms', ...pages],
    rows.filter((cells) => cells.slice(1).some((cell) => cell !== '')),
  );
}

function verdicts(results) {
  const rows = targets(results).map(({ name, value, most = Infinity, least = -Infinity }) => [
    name,
    number(value, 2),
    most < Infinity ? `≤ ${most}` : `≥ ${least}`,
    value >= least && value <= most ? 'holds' : '**missed**',
  ]);
  return table(['target', 'measured', 'limit', ''], rows);
}

export function report(results) {
  const notes = results.flatMap(({ scenario, page, runs }) =>
    [...new Set(runs.flatMap((run) => run.notes))].map((note) => `- ${scenario}, ${page}: ${note}`),
  );
  return [figures(results), verdicts(results), notes.join('\n')].join('\n\n').trim();
}

// The results as Markdown tables.
import { targets } from './targets.js';

const number = (value, digits = 0) => value.toLocaleString('en', { maximumFractionDigits: digits });
const table = (head, rows) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
const cost = (step) => step && `${number(step.cpuMs)} / ${number(step.longestTaskMs)}`;

const FIGURES = {
  'kB by the first reply': ({ firstReplyKB }) => firstReplyKB,
  'kB by the first built-in tool card': ({ firstCardKB }) => firstCardKB,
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

/** How much more CPU than its baseline a row may take. */
const MAX_CPU_RATIO = 1.2;

function comparison(results) {
  const rows = results.flatMap(({ scenario, page, median, baseline }) =>
    ['load', 'stream', 'reopen'].flatMap((step) => {
      const [now, before] = [median[step]?.cpuMs, baseline?.median[step]?.cpuMs];
      if (before === undefined) return [];
      const name = `${scenario} ${step}: ${page}`;
      if (now === undefined) return [[name, number(before), median.unfinished, '', '**missed**']];
      const ratio = now / before;
      const verdict = ratio <= MAX_CPU_RATIO ? 'holds' : '**missed**';
      return [[name, number(before), number(now), ratio.toFixed(2), verdict]];
    }),
  );
  return rows.length ? table(['CPU, ms', 'baseline', 'now', 'ratio', `≤ ${MAX_CPU_RATIO}`], rows) : '';
}

export function report(results) {
  const notesOf = (name, runs = []) =>
    [...new Set(runs.flatMap((run) => run.notes))].map((note) => `- ${name}: ${note}`);
  const notes = results.flatMap(({ scenario, page, runs, baseline }) => [
    ...notesOf(`${scenario}, ${page}`, runs),
    ...notesOf(`${scenario}, ${page}, baseline`, baseline?.runs),
  ]);
  const sections = [figures(results), verdicts(results), comparison(results), notes.join('\n')];
  return sections.filter(Boolean).join('\n\n');
}

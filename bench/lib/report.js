// The results as Markdown tables.
import { conditions, number, table, verdicts } from './format.js';
import { baselineTargets, budgets, tenfoldTargets } from './targets.js';

const cost = (step) => step && `${number(step.cpuMs)} / ${number(step.longestTaskMs)}`;

const FIGURES = {
  'kB by the first reply': ({ firstReplyKB }) => firstReplyKB,
  'kB by the first built-in tool card': ({ firstCardKB }) => firstCardKB,
  'kB by the first code fence': ({ firstFenceKB }) => firstFenceKB,
  load: ({ load }) => cost(load),
  stream: ({ stream, unfinished }) => cost(stream) ?? unfinished,
  reopen: ({ reopen }) => cost(reopen),
  'until the newest shows': ({ load, reopen }) => (reopen ?? load)?.shownMs,
  click: ({ click }) => cost(click),
  'key to paint': ({ keyToPaintMs }) => keyToPaintMs,
  'times written': ({ timesWritten }) => timesWritten && number(timesWritten, 1),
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
  const targets = [budgets, tenfoldTargets, baselineTargets].flatMap((targetsOf) => targetsOf(results));
  const sections = [
    figures(results),
    verdicts(targets),
    comparison(results),
    notes.join('\n'),
    conditions(results),
  ];
  return sections.filter(Boolean).join('\n\n');
}

// Writes the tables of docs/performance.md. Each stands between two comments that name it.
import { readFileSync, writeFileSync } from 'node:fs';
import { conditions, number, table, verdicts } from './format.js';
import { OPENINGS, TENFOLD, THREAD_SIZES } from './scenarios.js';
import { budgets } from './targets.js';
import { cellOf } from './util.js';

const MANUAL = new URL('../../docs/performance.md', import.meta.url);
const NOT_MEASURED = '–';

const { dependencies } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const versionOf = (name) => dependencies[name].split('.').slice(0, 2).join('.');

/** By the folder of the page. */
const COLUMNS = {
  element: '`<copilot-chat>`',
  floor: 'Floor',
  'use-chat': `AI SDK ${versionOf('ai')} with streamdown ${versionOf('streamdown')}`,
  copilotkit: `CopilotKit ${versionOf('@copilotkit/react-core')}`,
  'assistant-ui': `assistant-ui ${versionOf('@assistant-ui/react')}`,
  'deep-chat': `deep-chat ${versionOf('deep-chat')}`,
};

const cost = (step) => step && `${number(step.cpuMs)} (${number(step.longestTaskMs)})`;
const figure = (value, digits) => (value === undefined ? undefined : number(value, digits));

const PEER_ROWS = [
  ['A', 'gzipped kB by the first reply', ({ firstReplyKB }) => figure(firstReplyKB, 1)],
  ['A', 'gzipped kB by the first code block', ({ firstFenceKB }) => figure(firstFenceKB, 1)],
  ['B20', '20 kB of Markdown', ({ stream }) => cost(stream)],
  ['B200', '200 kB of Markdown', ({ stream }) => cost(stream)],
  ['C200rows', '200 kB of arguments, as rows', ({ stream }) => cost(stream)],
  ['C200doc', '200 kB of arguments, as one text', ({ stream }) => cost(stream)],
  ['D2000', 'open 2,000 messages', ({ load }) => cost(load)],
  ['D2000', 'CPU until the newest shows', ({ load }) => figure(load?.shownMs)],
  ['D2000', 'the next answer', ({ stream }) => cost(stream)],
  ['D2000', 'heap in MB', ({ memory }) => figure(memory?.heapMB, 1)],
  ['K2000', 'ms from a key to its paint', ({ keyToPaintMs }) => figure(keyToPaintMs)],
];

function peers(results) {
  const rows = PEER_ROWS.map(([scenario, name, read]) => {
    const cells = Object.keys(COLUMNS).map((folder) => {
      const { median = {} } =
        cellOf(results, scenario, `${folder}:tuned`) ?? cellOf(results, scenario, folder) ?? {};
      return read(median) ?? median.unfinished ?? NOT_MEASURED;
    });
    return [`${scenario}: ${name}`, ...cells];
  });
  return table(['Scenario', ...Object.values(COLUMNS)], rows);
}

function sizes(results) {
  const builds = { element: 'The script in `dist/browser`', bundled: "An app's Vite build of the package" };
  const rows = Object.entries(builds).map(([page, name]) => {
    const { firstReplyKB, firstCardKB, firstFenceKB } = cellOf(results, 'A', page)?.median ?? {};
    return [name, ...[firstReplyKB, firstCardKB, firstFenceKB].map((kB) => figure(kB, 1) ?? NOT_MEASURED)];
  });
  return table(['Gzipped kB', 'By the first reply', 'By a built-in tool card', 'By a code block'], rows);
}

function openings(results) {
  const rows = OPENINGS.flatMap(({ source, scenarioOf, page, step }) =>
    THREAD_SIZES.map((count) => {
      const { [step]: opening, stream } = cellOf(results, scenarioOf(count), page)?.median ?? {};
      const cells = [figure(opening?.shownMs), cost(opening), cost(stream)];
      return [source, number(count), ...cells.map((cell) => cell ?? NOT_MEASURED)];
    }),
  );
  return table(
    ['From', 'Messages', 'Until the newest shows', 'Until all are drawn', 'The next answer'],
    rows,
  );
}

function tenfold(results) {
  const rows = TENFOLD.map(({ small, large, size, unit, step, page }) => {
    const [once, tenTimes] = [small, large].map((name) => cellOf(results, name, page)?.median[step]);
    const ratio = once && tenTimes && number(tenTimes.cpuMs / once.cpuMs, 1);
    const cells = [cost(once), cost(tenTimes), ratio].map((cell) => cell ?? NOT_MEASURED);
    return [`${small[0]}: ${number(size)} to ${number(size * 10)} ${unit}`, ...cells];
  });
  return table(['Input', 'Small', 'Large', 'Ratio'], rows);
}

const TABLES = {
  conditions,
  peers,
  sizes,
  openings,
  tenfold,
  budgets: (results) => verdicts(budgets(results)),
};

export function writeTables(results) {
  let text = readFileSync(MANUAL, 'utf8');
  for (const [name, draw] of Object.entries(TABLES)) {
    const [opening, closing] = [`<!-- ${name} -->`, `<!-- /${name} -->`];
    const [start, end] = [text.indexOf(opening), text.indexOf(closing)];
    if (start < 0 || end < start) throw new Error(`docs/performance.md lacks ${opening} or ${closing}.`);
    text = `${text.slice(0, start)}${opening}\n\n${draw(results)}\n\n${text.slice(end)}`;
  }
  writeFileSync(MANUAL, text);
}

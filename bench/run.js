// `npm run bench`: tables on stdout, progress on stderr. docs/performance.md has the method and the flags.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { chromiumArgs, findChromium } from '../test/support/browsers.js';
import { buildPage, buildProduct, findBaseline, installPeers, WORKING_TREE } from './lib/build.js';
import { writeTables } from './lib/manual.js';
import { report } from './lib/report.js';
import { hasBaseline, QUICK, SCENARIOS } from './lib/scenarios.js';
import { serve } from './lib/server.js';
import { Tab } from './lib/tab.js';
import { isOurs, median, round } from './lib/util.js';

const { values: options } = parseArgs({
  options: {
    only: { type: 'string' },
    pages: { type: 'string' },
    baseline: { type: 'string' },
    'no-peers': { type: 'boolean' },
    quick: { type: 'boolean' },
    runs: { type: 'string', default: '3' },
    cap: { type: 'string', default: '60' },
    json: { type: 'string' },
    from: { type: 'string' },
    write: { type: 'boolean' },
    shots: { type: 'string' },
    profile: { type: 'boolean' },
    'skip-build': { type: 'boolean' },
  },
});

const MACHINE = `${cpus().length} × ${cpus()[0].model}`;

/** The scenario with this name, or else all whose names start with it. */
function select(name) {
  const all = Object.keys(SCENARIOS);
  const found = all.includes(name) ? [name] : all.filter((each) => each.startsWith(name));
  if (!found.length) throw new Error(`There is no scenario ${name}. There are: ${all.join(', ')}.`);
  return found;
}

/** One run, with a server and a browser of its own. */
async function run(scenario, page, version) {
  const server = await serve(version);
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...chromiumArgs, '--no-proxy-server', ...(SCENARIOS[scenario].flags ?? [])],
  });
  const tab = new Tab(browser, server, options);
  const out = {};
  const { cap = options.cap } = SCENARIOS[scenario];
  const capped = sleep(cap * 1000, `over ${cap} s`, { ref: false });
  try {
    const unfinished = await Promise.race([
      tab.open(page).then(() => SCENARIOS[scenario].run(tab, out)),
      capped,
    ]);
    if (options.shots && !unfinished && version === WORKING_TREE)
      await tab.page.screenshot({ path: `${options.shots}/${scenario}-${page.replace(':', '-')}.png` });
    return { ...out, unfinished, notes: [...tab.notes] };
  } catch (error) {
    process.exitCode = 1;
    return { ...out, unfinished: 'failed', notes: [...tab.notes, error.message] };
  } finally {
    await browser.close();
    server.close();
  }
}

function pagesOf(scenario) {
  const pages = options.pages?.split(',') ?? SCENARIOS[scenario].pages ?? ['element'];
  return options['no-peers'] || options.quick ? pages.filter(isOurs) : pages;
}

async function buildVersion(version, pages) {
  buildProduct(version, options);
  for (const folder of new Set(pages.map((page) => page.split(':')[0]))) await buildPage(version, folder);
}

/** Adds a run to a series, unless the scenario runs only once or its first run did not finish. */
async function extend(series, { scenario, page }, version) {
  const { runs } = series;
  if (runs.length && (SCENARIOS[scenario].once || runs[0].unfinished)) return;
  const latest = await run(scenario, page, version);
  if (runs.length && latest.unfinished) latest.notes.push('a run did not finish, and was left out');
  runs.push(latest);
  Object.assign(series, { machine: MACHINE, loadAverage: round(loadavg()[0]) });
  console.error(scenario, version === WORKING_TREE ? page : `${page} (baseline)`, JSON.stringify(latest));
  const finished = runs.filter(({ unfinished }) => !unfinished);
  series.median = finished.length ? median(finished) : runs[0];
}

/** Runs what the options ask for. The result has a cell for each scenario on each page. */
async function measure() {
  const baseline = options.baseline && findBaseline(options.baseline);
  const names = options.only?.split(',') ?? (options.quick ? QUICK : ['']);
  const results = names.flatMap(select).flatMap((scenario) =>
    pagesOf(scenario).map((page) => ({
      scenario,
      page,
      runs: [],
      baseline: baseline && hasBaseline(scenario, page) ? { runs: [] } : undefined,
    })),
  );

  if (!options['skip-build']) {
    const pages = results.map(({ page }) => page);
    if (pages.some((page) => !isOurs(page) && page !== 'floor')) installPeers();
    await buildVersion(WORKING_TREE, pages);
    if (baseline) await buildVersion(baseline, pages.filter(isOurs));
  }

  // Every cell gets its first run before any gets its second, so a slow spell of the machine is spread over all.
  // A baseline runs right beside its cell, and the two take turns to go first.
  for (let pass = 0; pass < options.runs; pass++) {
    for (const result of results) {
      const sides = [[result, WORKING_TREE]];
      if (result.baseline) sides.push([result.baseline, baseline]);
      if (pass % 2) sides.reverse();
      for (const [series, version] of sides) await extend(series, result, version);
      if (options.json) writeFileSync(options.json, JSON.stringify(results, null, 1));
    }
  }
  return results;
}

/** The results in some files. A cell that is in several of them is taken from the last. */
function readSaved(files) {
  const cells = files
    .flatMap((file) => JSON.parse(readFileSync(file, 'utf8')))
    .filter(({ median }) => median);
  return [...new Map(cells.map((cell) => [`${cell.scenario} ${cell.page}`, cell])).values()];
}

const results = options.from ? readSaved(options.from.split(',')) : await measure();
console.log(report(results));
if (options.write) writeTables(results);

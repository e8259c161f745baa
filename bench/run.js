// `npm run bench`: tables on stdout, progress on stderr. docs/performance.md has the method and the flags.
import { writeFileSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { chromium } from 'playwright-core';
import { chromiumArgs, findChromium } from '../test/support/browsers.js';
import { buildPage, buildProduct } from './lib/build.js';
import { report } from './lib/report.js';
import { SCENARIOS } from './lib/scenarios.js';
import { serve } from './lib/server.js';
import { Tab } from './lib/tab.js';
import { median, round } from './lib/util.js';

const { values: options } = parseArgs({
  options: {
    only: { type: 'string' },
    pages: { type: 'string' },
    runs: { type: 'string', default: '3' },
    cap: { type: 'string', default: '60' },
    json: { type: 'string' },
    shots: { type: 'string' },
    profile: { type: 'boolean' },
    'skip-build': { type: 'boolean' },
  },
});

/** The scenario with this name, or else all whose names start with it. */
function select(name) {
  const all = Object.keys(SCENARIOS);
  const found = all.includes(name) ? [name] : all.filter((each) => each.startsWith(name));
  if (!found.length) throw new Error(`There is no scenario ${name}. There are: ${all.join(', ')}.`);
  return found;
}

/** One run, with a server and a browser of its own. */
async function run(scenario, page) {
  const server = await serve();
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
    if (options.shots && !unfinished)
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

const results = (options.only ?? '')
  .split(',')
  .flatMap(select)
  .flatMap((scenario) =>
    (options.pages?.split(',') ?? SCENARIOS[scenario].pages ?? ['element']).map((page) => ({
      scenario,
      page,
      runs: [],
    })),
  );

if (!options['skip-build']) {
  buildProduct(options);
  for (const folder of new Set(results.map(({ page }) => page.split(':')[0]))) await buildPage(folder);
}

// Every cell gets its first run before any gets its second, so a slow spell of the machine is spread over all.
const loads = [];
for (let turn = 0; turn < options.runs; turn++) {
  for (const result of results) {
    const { scenario, page, runs } = result;
    if (turn && (SCENARIOS[scenario].once || runs[0].unfinished)) continue;
    runs.push(await run(scenario, page));
    loads.push(loadavg()[0]);
    console.error(scenario, page, JSON.stringify(runs.at(-1)));
    const finished = runs.filter(({ unfinished }) => !unfinished);
    if (turn && runs.at(-1).unfinished) runs.at(-1).notes.push('a run did not finish, and was left out');
    result.median = finished.length ? median(finished) : runs[0];
    if (options.json) writeFileSync(options.json, JSON.stringify(results, null, 1));
  }
}

console.log(`${report(results)}\n`);
console.log(
  `Median of ${options.runs} on ${cpus().length} × ${cpus()[0].model}, load average ${round(median(loads))}.`,
);

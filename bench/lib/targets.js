// What the product is held to, as rows of `{ name, value }` with `most` or `least`.
// A target whose figures were not all measured comes out as NaN, and is left out.
import { OPENINGS, PEERS, TENFOLD } from './scenarios.js';
import { cellOf, isOurs } from './util.js';

const STREAMS = ['B20', 'B200', 'C200rows', 'C200doc', 'D2000'];
/** The engine's caches move the heap by a little, even when nothing is kept. */
const HEAP_NOISE_KB = 20;
const TWO_FRAMES_MS = 33;
/** Two clicks that do the same work differ by this much. */
const CLICK_NOISE = 1.2;

const atMost = (most, name, value) => ({ name, value, most });
const atLeast = (least, name, value) => ({ name, value, least });
const measured = (targets) => targets.filter(({ value }) => Number.isFinite(value));

function readers(results) {
  const of = (scenario, page) => cellOf(results, scenario, page)?.median ?? {};
  const cpu = (step, scenario, page) => of(scenario, page)[step]?.cpuMs;
  const bestPeer = (scenario, read) => {
    const peers = [...PEERS, 'deep-chat'].map((page) => read(of(scenario, page)));
    return peers.sort((a, b) => a - b)[0];
  };
  return { of, cpu, bestPeer };
}

/** The targets that need no baseline. */
export function budgets(results) {
  const { of, cpu, bestPeer } = readers(results);
  const against = (most, step, scenario, page, base) =>
    atMost(
      most,
      `${scenario} ${step}: ${page} ÷ ${base}`,
      cpu(step, scenario, page) / cpu(step, scenario, base),
    );
  const againstPeers = (most, name) => {
    const best = bestPeer(name, ({ stream }) => stream?.cpuMs);
    return atMost(most, `${name} stream: element ÷ best peer`, cpu('stream', name) / best);
  };
  const newestShown = ({ source, scenarioOf, page, step }) => {
    const [short, long] = [200, 2000].map((count) => of(scenarioOf(count), page)[step]?.shownMs);
    return atMost(1.5, `CPU until the newest message shows, from ${source}: 2,000 ÷ 200`, long / short);
  };
  const keyLimit = Math.max(TWO_FRAMES_MS, (bestPeer('K2000', ({ keyToPaintMs }) => keyToPaintMs) ?? 0) / 2);
  const heap = (page) => of('D2000', page).memory?.heapMB;
  const ours = results.filter(({ page }) => isOurs(page)).flatMap(({ runs }) => runs);
  const missing = ours.map((run) => run.missingLines).filter((count) => count !== undefined);

  return measured([
    atMost(80, 'A: kB up to a Markdown reply and a built-in tool card, as a script', of('A').firstCardKB),
    atMost(80, "A: the same in an app's Vite build", of('A', 'bundled').firstCardKB),
    againstPeers(0.45, 'B20'),
    againstPeers(0.37, 'B200'),
    against(1.1, 'stream', 'C200rows', 'element', 'floor'),
    against(1.1, 'stream', 'C200doc', 'element', 'floor'),
    against(2, 'load', 'D2000', 'element', 'floor'),
    against(1, 'stream', 'D2000', 'element', 'floor'),
    atMost(1.3, 'The next answer: D2000 ÷ D200', cpu('stream', 'D2000') / cpu('stream', 'D200')),
    ...OPENINGS.map(newestShown),
    atMost(
      keyLimit,
      "K2000: ms from key to paint, within two frames or half the best peer's",
      of('K2000').keyToPaintMs,
    ),
    atMost(6, 'D2000: heap, MB', heap('element')),
    atMost(1.3, 'D2000 heap: react ÷ element', heap('react') / heap('element')),
    atLeast(1, 'D2000: find-in-page reaches the first message', Number(of('D2000').findsFirst)),
    ...STREAMS.map((name) => atMost(50, `${name} stream: longest task, ms`, of(name).stream?.longestTaskMs)),
    ...['F20', 'F200', 'C200rows', 'C200doc'].map((name) =>
      atLeast(20, `${name}: updates a second`, of(name).updatesPerSecond),
    ),
    atMost(0, 'Lines missing, in all runs', missing.length ? missing.reduce((a, b) => a + b) : NaN),
    ...['B20', 'B200', 'C200rows'].map((name) => against(1.2, 'stream', name, 'element:ai-sdk', 'element')),
    against(1.5, 'stream', 'C200rows', 'react', 'element'),
    against(1.3, 'load', 'D2000', 'element:byline', 'element'),
    against(1.5, 'load', 'D2000', 'react', 'element'),
    against(1.5, 'stream', 'D2000', 'react', 'element'),
    atMost(
      CLICK_NOISE,
      "E: opening a result's built-in card, 20 MB ÷ 200 kB",
      cpu('click', 'E20000result') / cpu('click', 'E200result'),
    ),
    atMost(
      3,
      'Wdraft: times that a 20 MiB attachment is written, over 14 keys',
      of('Wdraft', 'element:persist').timesWritten,
    ),
    atMost(3, 'Wreply: times that a 2 MB reply is written', of('Wreply', 'element:persist').timesWritten),
    ...results.flatMap(({ scenario, page, median: { growth } }) => [
      atMost(HEAP_NOISE_KB, `${scenario}, ${page}: kB of heap left`, growth?.heapKB),
      atMost(0, `${scenario}, ${page}: nodes and listeners left`, Math.max(growth?.nodes, growth?.listeners)),
    ]),
  ]);
}

/** Ten times the input may cost twelve times the CPU and the memory. */
export function tenfoldTargets(results) {
  const { of, cpu } = readers(results);
  const memory = (scenario) => of(scenario).memory?.heapMB + of(scenario).memory?.domMB;
  const scaling = ({ small, large, step, page }) =>
    atMost(12, `${large} ÷ ${small}: ${step}`, cpu(step, large, page) / cpu(step, small, page));
  const threads = OPENINGS.map((way) => ({
    ...way,
    small: way.scenarioOf(2000),
    large: way.scenarioOf(20_000),
  }));
  const [given, stored] = threads;
  const alsoCompared = [
    { ...given, step: 'stream' },
    { ...stored, step: 'load' },
    { ...stored, step: 'stream' },
  ];
  return measured([
    ...[...TENFOLD, ...threads, ...alsoCompared].map(scaling),
    ...[...TENFOLD.filter(({ small }) => small.startsWith('T')), given].map(({ small, large }) =>
      atMost(12, `${large} ÷ ${small}: memory`, memory(large) / memory(small)),
    ),
  ]);
}

/** How many times shorter the longest tasks have to be than those of the first release, taken as the baseline. */
export function baselineTargets(results) {
  const longest = (series, step) => series?.median?.[step]?.longestTaskMs;
  const opening = (count, least) => (way) => {
    // The first release has no `threadStore`, so its own store stands in.
    const old = way.source === '`threadStore`' ? OPENINGS.find(({ source }) => source === '`persist`') : way;
    const now = longest(cellOf(results, way.scenarioOf(count), way.page), way.step);
    const before = longest(cellOf(results, old.scenarioOf(count), old.page)?.baseline, old.step);
    return atLeast(
      least,
      `Longest task of opening ${count} from ${way.source}: baseline ÷ now`,
      before / now,
    );
  };
  const answer = cellOf(results, 'D20000');
  return measured([
    ...OPENINGS.map(opening(2000, 6)),
    ...OPENINGS.map(opening(20_000, 15)),
    atLeast(
      3,
      'Longest task of the next answer at 20000: baseline ÷ now',
      longest(answer?.baseline, 'stream') / longest(answer, 'stream'),
    ),
  ]);
}

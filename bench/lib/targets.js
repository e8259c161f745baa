// What the product is held to. A target whose figures were not all measured comes out as NaN, and is not shown.
import { isOurs, PEERS } from './scenarios.js';

const KINDS = ['fence', 'table', 'list', 'paragraph'];
/** Pairs of scenarios, the second ten times the size of the first. */
const TENFOLD = [
  ...['markdown', 'rows', 'doc'].map((kind) => [`T200${kind}`, `T2000${kind}`]),
  ...KINDS.map((kind) => [`S20${kind}`, `S200${kind}`]),
  ['S50cards', 'S500cards'],
  ['S500patches', 'S5000patches'],
];
const STREAMS = ['B20', 'B200', 'C200rows', 'C200doc', 'D2000'];
/** The engine's caches move the heap by a little, even when nothing is kept. */
const HEAP_NOISE_KB = 20;

/** Rows of `{ name, value }` with `most` or `least`. */
export function targets(results) {
  const of = (scenario, page = 'element') =>
    results.find((result) => result.scenario === scenario && result.page === page)?.median ?? {};
  const cpu = (step, scenario, page) => of(scenario, page)[step]?.cpuMs;
  const memory = (scenario) => of(scenario).memory?.heapMB + of(scenario).memory?.domMB;
  const bestPeer = (scenario) => PEERS.map((peer) => cpu('stream', scenario, peer)).sort((a, b) => a - b)[0];
  const atMost = (most, name, value) => ({ name, value, most });
  const atLeast = (least, name, value) => ({ name, value, least });
  const against = (most, step, scenario, page, base) =>
    atMost(
      most,
      `${scenario} ${step}: ${page} ÷ ${base}`,
      cpu(step, scenario, page) / cpu(step, scenario, base),
    );
  const scaling = (most, step, small, large, page) =>
    atMost(most, `${large} ÷ ${small}: ${step}`, cpu(step, large, page) / cpu(step, small, page));
  const ours = results.filter(({ page }) => isOurs(page)).flatMap(({ runs }) => runs);
  const missing = ours.map((run) => run.missingLines).filter((count) => count !== undefined);

  return [
    atMost(80, 'A: kB up to a Markdown reply and a built-in tool card', of('A').firstCardKB),
    ...['B20', 'B200'].map((name) =>
      atMost(0.45, `${name} stream: element ÷ best peer`, cpu('stream', name) / bestPeer(name)),
    ),
    against(1.2, 'stream', 'C200rows', 'element', 'floor'),
    against(1.2, 'stream', 'C200doc', 'element', 'floor'),
    against(2, 'load', 'D2000', 'element', 'floor'),
    against(1, 'stream', 'D2000', 'element', 'floor'),
    scaling(1.3, 'stream', 'D200', 'D2000'),
    atMost(6, 'D2000: heap, MB', of('D2000').memory?.heapMB),
    atLeast(1, 'D2000: find-in-page reaches the first message', Number(of('D2000').findsFirst)),
    ...STREAMS.map((name) => atMost(50, `${name}: longest task, ms`, of(name).stream?.longestTaskMs)),
    ...['F20', 'F200', 'C200rows', 'C200doc'].map((name) =>
      atLeast(20, `${name}: updates a second`, of(name).updatesPerSecond),
    ),
    atMost(0, 'lines missing, in all runs', missing.length ? missing.reduce((a, b) => a + b) : NaN),
    ...['B20', 'B200', 'C200rows'].map((name) => against(1.2, 'stream', name, 'element:ai-sdk', 'element')),
    against(1.5, 'stream', 'C200rows', 'react', 'element'),
    against(1.5, 'load', 'D2000', 'react', 'element'),
    against(1.5, 'stream', 'D2000', 'react', 'element'),
    ...TENFOLD.map(([small, large]) => scaling(12, 'stream', small, large)),
    ...['load', 'stream'].map((step) => scaling(12, step, 'D2000', 'D20000')),
    ...['load', 'stream', 'reopen'].map((step) => scaling(12, step, 'P200', 'P2000', 'element:persist')),
    ...[...TENFOLD.slice(0, 3), ['D2000', 'D20000']].map(([small, large]) =>
      atMost(12, `${large} ÷ ${small}: memory`, memory(large) / memory(small)),
    ),
    ...results.flatMap(({ scenario, page, median: { growth } }) => [
      atMost(HEAP_NOISE_KB, `${scenario}, ${page}: kB of heap left`, growth?.heapKB),
      atMost(0, `${scenario}, ${page}: nodes left`, growth?.nodes),
      atMost(0, `${scenario}, ${page}: listeners left`, growth?.listeners),
    ]),
  ].filter(({ value }) => Number.isFinite(value));
}

// Each scenario fills `out` as it goes, so a run that hits the cap keeps its earlier steps.
import { END, FIRST, LOADED } from './content.js';
import { streamNamed } from './streams.js';

export const PEERS = ['copilotkit:tuned', 'assistant-ui', 'deep-chat:tuned'];
export const isOurs = (page) => /^(element|react)/.test(page);
const EVERY_PAGE = ['element', 'floor', ...PEERS];
/** deep-chat has no tool renderers. */
const WITH_TOOLS = EVERY_PAGE.filter((page) => !page.startsWith('deep-chat'));
/** Tuned, deep-chat splits the last word of a short answer over two paragraphs, and so never seems to finish. */
const WITH_THREADS = [...WITH_TOOLS, 'deep-chat'];

/** How much faster than usual the streams of 2 MB are played, and those that they are compared with. */
const SPEED = 4;
const ROUNDS = 200;
/** Compiled code lives in the heap, and goes on growing for thousands of rounds, so these run interpreted. */
const LEAKS = {
  pages: ['element', 'element:persist'],
  flags: ['--js-flags=--no-sparkplug --no-maglev --no-turbofan'],
  once: true,
  cap: 300,
};

async function size(tab, out) {
  await tab.play('hello');
  await tab.settle();
  out.firstReplyKB = tab.loadedKB();
  if (isOurs(tab.name)) {
    await tab.play('unregistered');
    await tab.settle();
    out.firstCardKB = tab.loadedKB();
  }
  await tab.play('markdown 1.5');
  await tab.settle();
  out.firstFenceKB = tab.loadedKB();
}

const stream = (name) => async (tab, out) => {
  const { page } = tab;
  const { body } = streamNamed(name);
  out.stream = await tab.measure(() => tab.play(name));
  out.memory ??= await tab.memory();
  if (body) out.missingLines = await page.evaluate((body) => window.probe.missing(body), body);
  else out.updatesPerSecond = (await page.evaluate(() => window.toolUpdates ?? 0)) / out.stream.seconds;
};

const liveText = (name) => async (tab, out) => {
  const [frames, { seconds }] = await Promise.all([
    tab.page.evaluate((last) => window.probe.countFrames(last), END),
    tab.play(name),
  ]);
  out.updatesPerSecond = frames / seconds;
};

const fetchThread = (tab, count) =>
  tab.page.evaluate(async (n) => {
    const response = await fetch(`/thread?n=${n}`);
    window.thread = await response.json();
  }, count);

const longThread = (count) => async (tab, out) => {
  await fetchThread(tab, count);
  out.load = await tab.measure(async () => {
    await tab.page.evaluate(() => {
      const { thread } = window;
      delete window.thread;
      setTimeout(() => window.bench.load(thread));
    });
    await tab.shown([LOADED]);
  });
  out.memory = await tab.memory();
  await stream('tokens 4')(tab, out);
  out.findsFirst = await tab.page.evaluate((text) => window.find(text, true, false, true), FIRST);
};

const storedThread = (count) => async (tab, out) => {
  await longThread(count)(tab, out);
  await tab.page.goto(tab.page.url().replace('&persist', '&closed'));
  out.reopen = await tab.measure(async () => {
    await tab.page.evaluate(() => void window.bench.open({ persist: true }));
    await tab.shown([END]);
  });
};

/** What many rounds of an action leave behind, once as many have warmed the engine up. */
const leak = (action) => async (tab, out) => {
  const repeat = async () => {
    await tab.page.evaluate(
      async ([action, rounds]) => {
        for (let round = 0; round < rounds; round++) await window.bench[action](window.thread, round);
      },
      [action, ROUNDS],
    );
    await tab.settle();
    return tab.memory();
  };
  await fetchThread(tab, 8);
  const before = await repeat();
  const after = await repeat();
  out.growth = {
    heapKB: (after.heapMB - before.heapMB) * 1000,
    nodes: after.nodes - before.nodes,
    listeners: after.listeners - before.listeners,
  };
};

/** The same stream at two sizes, the second ten times the first. */
const pair = (prefix, kind, small, speed = 1) =>
  Object.fromEntries(
    [small, small * 10].map((n) => [`${prefix}${n}${kind}`, { run: stream(`${kind} ${n} ${speed}`) }]),
  );

/** What `--quick` runs: one scenario for each kind of work. */
export const QUICK = ['A', 'B20', 'C200rows', 'D2000', 'P2000', 'S500cards'];

/**
 * `pages` are those that a scenario runs on unless others are asked for; without it, the element alone.
 * One that runs `once` only counts, so repeating it would tell nothing more.
 */
export const SCENARIOS = {
  A: { run: size, pages: EVERY_PAGE, once: true },
  B20: { run: stream('tokens 20'), pages: [...EVERY_PAGE, 'element:ai-sdk'] },
  B200: { run: stream('markdown 200'), pages: [...EVERY_PAGE, 'element:ai-sdk'] },
  C200rows: { run: stream('rows 200'), pages: [...WITH_TOOLS, 'react', 'element:ai-sdk'] },
  C200doc: { run: stream('doc 200'), pages: ['element', 'floor'] },
  D200: { run: longThread(200), pages: ['element', 'floor'] },
  D2000: { run: longThread(2000), pages: [...WITH_THREADS, 'react'] },
  D20000: { run: longThread(20_000) },
  F20: { run: liveText('tokens 20') },
  F200: { run: liveText('markdown 200') },
  Ldrop: { run: leak('openAndDrop'), ...LEAKS },
  Lswitch: { run: leak('switchThread'), ...LEAKS },
  P200: { run: storedThread(200), pages: ['element:persist'] },
  P2000: { run: storedThread(2000), pages: ['element:persist'] },
  ...pair('S', 'fence', 20),
  ...pair('S', 'table', 20),
  ...pair('S', 'list', 20),
  ...pair('S', 'paragraph', 20),
  ...pair('S', 'cards', 50),
  ...pair('S', 'patches', 500),
  ...pair('T', 'markdown', 200, SPEED),
  ...pair('T', 'rows', 200, SPEED),
  ...pair('T', 'doc', 200, SPEED),
};

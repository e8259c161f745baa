// What the scenarios do. Each fills `out` as it goes, so a run that hits the cap keeps its earlier steps.
import { once } from 'node:events';
import { END, FIRST, LOADED } from './content.js';
import { streamNamed } from './streams.js';
import { isOurs, percentile } from './util.js';

const ROUNDS = 200;
const KEYS = 50;
/** This is not a multiple of a frame or of a throttle, so the keys do not fall in step with either. */
const KEY_INTERVAL_MS = 107;
const ATTACHMENT_BYTES = 20 * 2 ** 20;

export async function size(tab, out) {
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

export const stream = (name) => async (tab, out) => {
  const { page } = tab;
  const { body } = streamNamed(name);
  out.stream = await tab.measure(() => tab.play(name));
  out.memory ??= await tab.memory();
  if (body) out.missingLines = await page.evaluate((body) => window.probe.missing(body), body);
  else out.updatesPerSecond = (await page.evaluate(() => window.toolUpdates ?? 0)) / out.stream.seconds;
};

export const liveText = (name) => async (tab, out) => {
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

async function loadThread(tab, count) {
  await fetchThread(tab, count);
  return tab.measureOpening(LOADED, () => {
    const { thread } = window;
    delete window.thread;
    setTimeout(() => window.bench.load(thread));
  });
}

/** Opens a chat in a page that has none. */
const openChat = (tab, last, properties) =>
  tab.measureOpening(
    last,
    (properties) => void window.bench.open({ ...properties, ...window.extra }),
    properties,
  );

export const longThread = (count) => async (tab, out) => {
  out.load = await loadThread(tab, count);
  out.memory = await tab.memory();
  await stream('tokens 4')(tab, out);
  out.findsFirst = await tab.page.evaluate((text) => window.find(text, true, false, true), FIRST);
};

export const storedThread = (count) => async (tab, out) => {
  await longThread(count)(tab, out);
  await tab.reloadClosed();
  out.reopen = await openChat(tab, END, { persist: true });
};

export const hostStoredThread = (count) => async (tab, out) => {
  await fetchThread(tab, count);
  await tab.page.evaluate(async () => {
    const { bench } = window;
    window.stored = { revision: 0, records: {} };
    const chat = bench.open({ threadStore: bench.storeOf(window.stored), threadId: 'stored' });
    await bench.drawn(chat);
    chat.messages = window.thread;
  });
  await tab.page.waitForFunction(() => window.stored.revision);
  const json = await tab.page.evaluate(() => JSON.stringify(window.stored));
  await tab.reloadClosed();
  await tab.page.evaluate((json) => {
    window.extra = { threadStore: window.bench.storeOf(JSON.parse(json)) };
  }, json);
  out.load = await openChat(tab, LOADED, { threadId: 'stored' });
};

const runtimeThread = (count) => ({ agentUrl: undefined, runtimeUrl: '/runtime', threadId: String(count) });

export const replayedThread = (count) => async (tab, out) => {
  out.load = await openChat(tab, LOADED, runtimeThread(count));
};

export const replayOverStored = (count) => async (tab, out) => {
  const properties = { ...runtimeThread(count), persist: true };
  await openChat(tab, LOADED, properties);
  await tab.reloadClosed();
  out.reopen = await openChat(tab, LOADED, properties);
};

export const renamingSnapshot = (count) => async (tab, out) => {
  await loadThread(tab, count);
  await stream(`renamed ${count}`)(tab, out);
};

export const handlers = (count) => async (tab, out) => {
  await tab.page.evaluate(() => {
    window.bench.chat.registerFrontendTool({ name: 'act', description: 'Acts', handler: () => 'done' });
  });
  await stream(`handlers ${count} 4`)(tab, out);
};

export const openCard = (kB) => async (tab, out) => {
  await tab.play(`result ${kB}`);
  await tab.settle();
  out.click = await tab.measure(() => tab.page.evaluate(() => window.probe.click('summary')));
};

/** Types while a reply streams into a long thread, on a CPU that is four times slower. */
export const keyToPaint = (count) => async (tab, out) => {
  await loadThread(tab, count);
  await tab.slowDown(4);
  const timed = tab.page.evaluate((count) => window.probe.timeKeys(count), KEYS);
  const asked = once(tab.server, 'asked');
  await tab.page.evaluate(() => void setTimeout(() => window.bench.send('tokens 30')));
  const [times] = await Promise.all([timed, asked.then(() => tab.type(KEYS, KEY_INTERVAL_MS))]);
  out.keyToPaintMs = Math.round(percentile(times, 0.95));
};

/** How many times its own size some data takes to store. `write` resolves to that size. */
const writes = (write) => async (tab, out) => {
  await tab.page.evaluate(() => window.probe.countWrites());
  const size = await write(tab);
  await tab.settle();
  out.timesWritten = (await tab.page.evaluate(() => window.probe.bytesWritten)) / size;
};

export const draftWrites = writes(async (tab) => {
  const size = await tab.page.evaluate((bytes) => {
    const { chat } = window.bench;
    const source = { type: 'data', mimeType: 'application/pdf', value: btoa('a'.repeat(bytes)) };
    chat.draft = { attachments: [{ type: 'document', source }] };
    chat.focus();
    return source.value.length;
  }, ATTACHMENT_BYTES);
  await tab.type(14, 300);
  return size;
});

export const replyWrites = writes(async (tab) => {
  const name = 'markdown 2000 4';
  await tab.play(name);
  return streamNamed(name).body.length;
});

/** What many rounds of an action leave behind. As many rounds go before, to warm the engine up. */
export const leak = (action) => async (tab, out) => {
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

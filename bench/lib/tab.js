// One page in a browser of its own, and the instruments on it.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { bySource } from './profile.js';
import { PRODUCT } from './server.js';
import { streamNamed } from './streams.js';
import { gzip, round } from './util.js';

const TRACED = ['-*', 'disabled-by-default-devtools.timeline', 'blink.user_timing'];

/** From a trace, in CPU time of the main thread: the longest task, and all tasks up to the probe's mark. */
function readTrace(events) {
  const threadOf = ({ pid, tid }) => `${pid}/${tid}`;
  const main = new Set(
    events.filter(({ name, args }) => name === 'thread_name' && args.name === 'CrRendererMain').map(threadOf),
  );
  const tasks = events.filter((event) => event.name === 'RunTask' && main.has(threadOf(event)));
  const longest = tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0);
  const mark = events.find(({ name }) => name === 'shown');
  const untilShown = tasks.filter(({ ts }) => ts <= mark?.ts).reduce((sum, { tdur = 0 }) => sum + tdur, 0);
  return {
    longestTaskMs: Math.round(longest / 1000),
    ...(mark && { shownMs: Math.round(untilShown / 1000) }),
  };
}

export class Tab {
  /** What went wrong on the page. */
  notes = new Set();
  #files = new Map();
  #cdp;

  constructor(browser, server, { profile }) {
    Object.assign(this, { browser, server, profile });
    server.on('file', (path, bytes) => /\.(js|css)$/.test(path) && this.#files.set(path, bytes));
  }

  /** Opens a page such as `floor` or `copilotkit:tuned`. */
  async open(name) {
    const { notes, server } = this;
    this.name = name;
    const page = await this.browser.newPage({ viewport: { width: 1000, height: 800 } });
    this.page = page;
    page.on('pageerror', (error) => notes.add(`page error: ${error.message.slice(0, 200)}`));
    page.on(
      'console',
      (line) => line.type() === 'error' && notes.add(`console: ${line.text().slice(0, 200)}`),
    );
    await page.context().route(
      (url) => url.hostname !== '127.0.0.1',
      (route) => {
        notes.add(`blocked ${route.request().url()}`);
        return route.abort();
      },
    );
    await page.addInitScript({ path: fileURLToPath(new URL('probe.js', import.meta.url)) });

    await page.goto(server.origin); // The same origin first, so that one renderer thread is timed throughout.
    this.#cdp = await page.context().newCDPSession(page);
    await this.#cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
    const [folder, variant = ''] = name.split(':');
    await page.goto(`${server.origin}/${folder}/index.html?url=${server.origin}/agent&${variant}`);
    await page.evaluate(() => window.probe.ready());
    await this.settle();
  }

  shown(strings) {
    return this.page.evaluate((strings) => window.probe.shown(strings), strings);
  }

  /** Waits for the main thread to go quiet, so that late work (highlighting, scrolling, saving) is counted. */
  async settle() {
    let before = await this.#metrics();
    for (let tries = 0; tries < 100; tries++) {
      await sleep(300);
      await this.page.evaluate(() => 0);
      const now = await this.#metrics();
      if (now.ThreadTime - before.ThreadTime < 10) return;
      before = now;
    }
    this.notes.add('the main thread was still busy after 30 s');
  }

  /** What an action costs the main thread, with whatever the action returns. */
  async measure(action) {
    const { browser, page, profile } = this;
    await browser.startTracing(page, { categories: TRACED });
    if (profile) for (const step of ['enable', 'start']) await this.#cdp.send(`Profiler.${step}`);
    const before = await this.#metrics();
    const outcome = await action();
    await this.settle();
    const after = await this.#metrics();
    const spent = (key) => Math.round(after[key] - before[key]);
    return {
      cpuMs: spent('TaskDuration'),
      layoutMs: spent('LayoutDuration'),
      styleMs: spent('RecalcStyleDuration'),
      ...outcome,
      ...(profile && {
        profile: bySource((await this.#cdp.send('Profiler.stop')).profile, this.server.fileOf),
      }),
      ...readTrace(JSON.parse(await browser.stopTracing()).traceEvents),
    };
  }

  /** What it costs to open a thread that ends in `last`, which `action` does in the page. */
  measureOpening(last, action, argument) {
    return this.measure(async () => {
      await Promise.all([
        this.page.evaluate((last) => window.probe.markWhenShown([last]), last),
        this.page.evaluate(action, argument),
      ]);
    });
  }

  /** Loads the page again, with no chat in it. */
  async reloadClosed() {
    await this.page.goto(this.page.url().replace(/&[^&]*$/, '&closed'));
    await this.settle();
  }

  slowDown(rate) {
    return this.#cdp.send('Emulation.setCPUThrottlingRate', { rate });
  }

  /** Types at a steady pace. A person does not wait for a busy page, so neither does this. */
  async type(count, intervalMs) {
    for (let typed = 0; typed < count; typed++) {
      for (const type of ['keyDown', 'keyUp']) {
        this.#cdp.send('Input.dispatchKeyEvent', { type, key: 'a', text: 'a' }).catch(() => {});
      }
      await sleep(intervalMs);
    }
  }

  /** Asks for a stream, and waits until its end is on the page. */
  async play(name) {
    const { expect } = streamNamed(name);
    const sent = once(this.server, 'sent');
    await this.page.evaluate((name) => void setTimeout(() => window.bench.send(name)), name);
    const [seconds] = await sent;
    await this.shown(expect);
    return { seconds };
  }

  /** What survives a collection: the JavaScript heap, the heap that holds the DOM, nodes and listeners. */
  async memory() {
    // Memory that a finalizer releases is freed only by a second collection.
    for (let pass = 0; pass < 2; pass++) await this.#cdp.send('HeapProfiler.collectGarbage');
    const { usedSize, embedderHeapUsedSize } = await this.#cdp.send('Runtime.getHeapUsage');
    const { nodes, jsEventListeners } = await this.#cdp.send('Memory.getDOMCounters');
    return { heapMB: usedSize / 1e6, domMB: embedderHeapUsedSize / 1e6, nodes, listeners: jsEventListeners };
  }

  /** The gzipped scripts and styles loaded so far. If the product's script is among them, only its files count. */
  loadedKB() {
    const all = [...this.#files];
    const own = all.filter(([path]) => path.startsWith(PRODUCT));
    return round((own.length ? own : all).reduce((sum, [, bytes]) => sum + gzip(bytes), 0) / 1000);
  }

  async #metrics() {
    const { metrics } = await this.#cdp.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value * 1000]));
  }
}

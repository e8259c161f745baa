// A delta must not cost a walk over the thread. This counts every block of the built script that runs, so it sees
// loops and callbacks. `test/browser/cost.test.ts` watches the built-in methods that walk a list by themselves.
import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { launchBrowser, openPage } from '../support/page.js';
import { startSite } from '../support/servers.js';
import { countWork } from '../support/work.js';

const DELTAS = 100;
const LONG = 3000;

const PAGE = `<!doctype html>
<copilot-chat style="height: 500px"></copilot-chat>
<script type="module">
  import '/dist/browser/copilot-chat.js';
  const chat = document.querySelector('copilot-chat');
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  let next = Promise.withResolvers();
  const started = Promise.withResolvers();
  chat.agent = {
    async *run() {
      setTimeout(started.resolve);
      for (;;) yield await next.promise;
    },
  };
  chat.registerRenderTool({ name: 'live', render: ({ parameters }) => parameters.text });

  /** Sends each event, types a key, and paints. */
  window.play = async (events) => {
    for (const event of events) {
      const { resolve } = next;
      next = Promise.withResolvers();
      resolve(event);
      await new Promise((resolve) => setTimeout(resolve));
      chat.draft = { text: chat.draft.text + 'a' };
      await chat.updateComplete;
    }
  };
  window.begin = async (length, events) => {
    const roles = ['user', 'assistant'];
    chat.messages = Array.from({ length }, (_, n) => ({ id: 'm' + n, role: roles[n % 2], content: 'Message' }));
    await chat.updateComplete;
    chat.send('Go');
    await started.promise;
    await play([{ type: 'RUN_STARTED' }, ...events]);
    for (let count = 0; count < 3; count++) await frame();
    await chat.updateComplete;
  };
</script>`;

const STREAMS = {
  text: {
    start: [{ type: 'TEXT_MESSAGE_START', messageId: 'reply' }],
    delta: () => ({ type: 'TEXT_MESSAGE_CONTENT', messageId: 'reply', delta: 'word ' }),
  },
  arguments: {
    start: [
      { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'live' },
      { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: '{"text":"' },
    ],
    delta: () => ({ type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: 'word ' }),
  },
  state: {
    start: [{ type: 'STATE_SNAPSHOT', snapshot: { n: -1 } }],
    delta: (value: number) => ({ type: 'STATE_DELTA', delta: [{ op: 'replace', path: '/n', value }] }),
  },
};

describe('a delta and a key take no more work in a long thread than in a short one', async () => {
  const [browser, site] = await Promise.all([launchBrowser(), startSite()]);
  after(() => Promise.all([browser.close(), site.close()]));
  const blank = site.add('/blank.html', '<!doctype html>');
  const url = site.add('/chat.html', PAGE);

  for (const [kind, { start, delta }] of Object.entries(STREAMS)) {
    async function workPerDelta(length: number): Promise<number> {
      const { page, context, errors, close } = await openPage(browser, blank);
      const workOf = await countWork(await context.newCDPSession(page), /\/dist\/browser\//);
      await page.goto(url);
      await page.evaluate(`begin(${length}, ${JSON.stringify([...start, delta(-2)])})`);
      const deltas = Array.from({ length: DELTAS }, (_, index) => delta(index));
      const work = await workOf(() => page.evaluate(`play(${JSON.stringify(deltas)})`));
      assert.deepEqual(errors, []);
      await close();
      return work / DELTAS;
    }

    it(`for ${kind}`, async () => {
      const [short, long] = [await workPerDelta(20), await workPerDelta(LONG)];
      assert.ok(short > 50, `only ${short} blocks were counted`);
      // A single walk would add at least one block for each turn.
      assert.ok(long - short < LONG / 10, `${short} blocks in the short thread, and ${long} in the long one`);
    });
  }
});

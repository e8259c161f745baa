import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, beforeEach, describe, it, type TestContext } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { RunAgentInput } from '@ag-ui/core';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import * as z from 'zod';
import { chatPage, messagesOf, press, reaches, REGISTER_TOOLS, say, shows } from '../support/chat-page.js';
import { launchBrowser, openPage } from '../support/page.js';
import { callsTools, createAgent, defineTool, quotesResults, startRuntime } from '../support/runtime.js';
import { projectRoot, startAgent, startSite } from '../support/servers.js';

/** While a test holds the weather, the server's tool does not answer and its run stays open. */
let weatherReady: Promise<void> | undefined;
function holdWeather(t: TestContext) {
  let release!: () => void;
  weatherReady = new Promise((resolve) => (release = resolve));
  t.after(() => release());
  return release;
}

const tools = [
  defineTool({
    name: 'getWeather',
    description: 'The weather in a city',
    parameters: z.object({ city: z.string() }),
    execute: async ({ city }) => (await weatherReady, `sun in ${city}`),
  }),
  defineTool({
    name: 'deleteFile',
    description: 'Delete a file',
    parameters: z.object({ path: z.string() }),
    interrupt: true,
    interruptMessage: 'Really delete it?',
  }),
];

const fixtures = [
  quotesResults,
  callsTools('weather', ['getWeather', { city: 'Oslo' }]),
  callsTools('rename', ['setTitle', { title: 'Oslo' }]),
  callsTools('pay', ['confirm', { action: 'payment' }]),
  callsTools('delete', ['deleteFile', { path: 'notes.txt' }]),
  callsTools('both', ['setTitle', { title: 'Oslo' }], ['confirm', { action: 'payment' }]),
  callsTools(
    'everything',
    ['getWeather', { city: 'Oslo' }],
    ['confirm', { action: 'first' }],
    ['confirm', { action: 'second' }],
    ['setTitle', { title: 'Oslo' }],
  ),
  { match: { userMessage: 'hello' }, response: { content: 'Hello **there**.' } },
  { match: { userMessage: 'story' }, response: { content: 'On and on. '.repeat(2000) }, latency: 50 },
];

const threads = { access: 'open' };
const browser = await launchBrowser();
const site = await startSite();
const runtime = await startRuntime({ fixtures, tools, threads });
const singleRoute = await startRuntime({ fixtures, tools, threads, mode: 'single-route' });
after(() => Promise.all([browser, site, runtime, singleRoute].map((each) => each.close())));

async function open(t: TestContext, url: string, expectedErrors = /^$/) {
  const { page, errors, blocked, close } = await openPage(browser, url);
  t.after(async () => {
    await close();
    assert.deepEqual([...errors.filter((error) => !expectedErrors.test(error)), ...blocked], []);
  });
  return page;
}

const openChat = (t: TestContext, attributes: string, script?: string, expectedErrors?: RegExp) =>
  open(t, site.add('/chat.html', chatPage(attributes, script)), expectedErrors);

const handlerRuns = (page: Page) => page.evaluate(() => Number(sessionStorage.handled ?? 0));

async function stillAnswers(page: Page) {
  await reaches(page, 'idle');
  await say(page, 'hello');
  await shows(page, 'Hello there.');
  await reaches(page, 'idle');
}

for (const [mode, { url, model, modelRequests }] of Object.entries({
  'multi-route': runtime,
  'single-route': singleRoute,
})) {
  describe(`a ${mode} runtime`, () => {
    // The browser logs the refusal by which a single-route runtime is recognised.
    const start = (t: TestContext) =>
      openChat(
        t,
        `runtime-url="${url}"`,
        undefined,
        mode === 'single-route' ? /status of 40[45]/ : undefined,
      );

    function failOnce(t: TestContext) {
      model.nextRequestError(500, { message: 'The model is on fire' });
      // The runtime logs pages about it.
      for (const level of ['error', 'warn'] as const) t.mock.method(console, level, () => {});
    }

    beforeEach(() => model.clearRequests());

    it('fills in the card of a server tool', async (t) => {
      const release = holdWeather(t);
      const page = await start(t);
      await say(page, 'weather');
      await shows(page, 'executing Oslo');
      const card = await page.locator('.weather').elementHandle();
      release();
      await shows(page, /Results: "?sun in Oslo/);
      assert.equal(await card!.textContent(), 'complete Oslo "sun in Oslo"');
      assert.ok(await card!.isVisible());
    });

    it('offers a frontend tool, runs it once and tells the model its result', async (t) => {
      const page = await start(t);
      await say(page, 'rename');
      await shows(page, 'Results: title is Oslo');
      assert.equal(await page.title(), 'Oslo');
      assert.equal(await handlerRuns(page), 1);
      const offered = modelRequests()[0]!.tools!.find((tool) => tool.function.name === 'setTitle')!;
      assert.deepEqual((offered.function.parameters as any).properties, { title: { type: 'string' } });
    });

    it('waits for an approval, then carries on', async (t) => {
      const page = await start(t);
      await say(page, 'pay');
      await reaches(page, 'waiting');
      assert.equal(modelRequests().length, 1);
      await press(page, 'Allow payment');
      await shows(page, 'Results: yes to payment');
      assert.equal(await page.locator('.answer').textContent(), 'yes to payment');
    });

    it('answers parallel calls in any order with one follow-up', async (t) => {
      const page = await start(t);
      await say(page, 'everything');
      await reaches(page, 'waiting');
      await press(page, 'Allow second');
      assert.equal(await handlerRuns(page), 0);
      await press(page, 'Allow first');
      await shows(page, 'Results:');
      await reaches(page, 'idle');
      assert.equal(modelRequests().length, 2);
      const results = modelRequests()[1]!.messages.filter(({ role }) => role === 'tool');
      assert.deepEqual(results.map(({ content }) => content).sort(), [
        '"sun in Oslo"',
        'title is Oslo',
        'yes to first',
        'yes to second',
      ]);
    });

    it('takes a message right after Stop cut a reply short', async (t) => {
      const page = await start(t);
      await say(page, 'story');
      await shows(page, 'On and on.');
      await press(page, 'Stop');
      await stillAnswers(page);
      const [, story] = await messagesOf(page);
      assert.match(story!.content!, /^On and on\./);
      assert.ok(story!.content!.length < 20_000);
    });

    it('takes a message after Stop during a server tool', async (t) => {
      const release = holdWeather(t);
      const page = await start(t);
      await say(page, 'weather');
      await shows(page, 'executing Oslo');
      await press(page, 'Stop');
      // The runtime keeps the thread until its tool returns.
      await say(page, 'hello');
      release();
      await shows(page, 'Hello there.');
      assert.equal(await page.locator('.weather').count(), 0);
    });

    it('takes a message in place of an answer', async (t) => {
      const page = await start(t);
      await say(page, 'pay');
      await reaches(page, 'waiting');
      await say(page, 'hello');
      await shows(page, 'Hello there.');
      const roles = modelRequests()[1]!.messages.map(({ role }) => role);
      assert.deepEqual(roles.slice(-4), ['user', 'assistant', 'tool', 'user']);
    });

    it("shows the model's failure, and takes the next message", async (t) => {
      const page = await start(t);
      failOnce(t);
      await say(page, 'weather');
      await shows(page, 'The model is on fire');
      await stillAnswers(page);
    });

    it('retries a failed follow-up without running the handler again', async (t) => {
      const page = await start(t);
      await say(page, 'both');
      await reaches(page, 'waiting');
      failOnce(t);
      await press(page, 'Allow payment');
      await press(page, 'Retry');
      await shows(page, 'Results: title is Oslo | yes to payment');
      assert.equal(await handlerRuns(page), 1);
    });
  });
}

for (const [how, attributes] of Object.entries({
  'by thread-id alone': () => `thread-id="${crypto.randomUUID()}"`,
  'with persist': () => 'persist="ada"',
})) {
  describe(`a reload, ${how},`, () => {
    const script = `${REGISTER_TOOLS}
      chat.registerInterruptRenderer({
        render: ({ interrupt, resolve }) => html\`<button @click=\${() => resolve('go ahead')}>\${interrupt.message}</button>\`,
      });`;
    const start = (t: TestContext) =>
      // A reload cuts off the stream that the page was reading.
      openChat(t, `runtime-url="${runtime.url}" ${attributes()}`, script, /net::ERR_/);

    /** With `persist` it is the store that remembers which thread was open, so wait until it does. */
    async function reload(page: Page) {
      if (how === 'with persist') await stored(page);
      await page.reload();
    }

    beforeEach(() => runtime.model.clearRequests());

    it('leaves an approval answerable, and runs no handler twice', async (t) => {
      const page = await start(t);
      await say(page, 'rename');
      await shows(page, 'Results: title is Oslo');
      await say(page, 'pay');
      await reaches(page, 'waiting');
      await reload(page);
      await press(page, 'Allow payment');
      await shows(page, 'Results: yes to payment');
      await shows(page, 'Results: title is Oslo');
      assert.equal(await handlerRuns(page), 1);
      assert.equal(runtime.modelRequests().length, 4);
      await stillAnswers(page);
    });

    it('leaves an interrupt answerable', async (t) => {
      const page = await start(t);
      await say(page, 'delete');
      await reaches(page, 'waiting');
      await reload(page);
      await press(page, 'Really delete it?');
      await shows(page, /Results: .*go ahead/);
      assert.equal(runtime.modelRequests().length, 2);
      await stillAnswers(page);
    });

    it('rejoins a run that is still going', async (t) => {
      const release = holdWeather(t);
      const page = await start(t);
      await say(page, 'weather');
      await shows(page, 'executing Oslo');
      await reload(page);
      await shows(page, 'executing Oslo');
      release();
      await shows(page, /Results: "?sun in Oslo/);
      await reaches(page, 'idle');
      const roles = (await messagesOf(page)).map(({ role }) => role);
      assert.deepEqual(roles, ['user', 'assistant', 'tool', 'assistant']);
      assert.equal(runtime.modelRequests().length, 2);
      await stillAnswers(page);
    });
  });
}

/** Waits until some record in IndexedDB holds the last thing that the user said. */
async function stored(page: Page) {
  const { content } = (await messagesOf(page)).findLast(({ role }) => role === 'user')!;
  await page.evaluate(async (text) => {
    const done = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    for (;;) {
      for (const { name } of await indexedDB.databases()) {
        const database: IDBDatabase = await done(indexedDB.open(name!));
        const reads = [...database.objectStoreNames].map((store) =>
          done(database.transaction(store).objectStore(store).getAll()),
        );
        database.close();
        if (JSON.stringify(await Promise.all(reads)).includes(text)) return;
      }
    }
  }, content!);
}

describe('bare agent servers', () => {
  /** A new agent for each request, so that nothing but the request carries the conversation. */
  async function* think(input: RunAgentInput) {
    const events: object[] = [];
    await new Promise<void>((complete, error) => {
      const next = (event: object) => events.push(event);
      createAgent(runtime.model, tools).run(input).subscribe({ next, complete, error });
    });
    yield* events;
  }

  async function converse(page: Page) {
    await say(page, 'rename');
    await shows(page, 'Results: title is Oslo');
    await say(page, 'pay');
    await press(page, 'Allow payment');
    await shows(page, 'Results: yes to payment');
    assert.equal(await handlerRuns(page), 1);
  }

  it('complete a conversation while two of them take the requests in turn', async (t) => {
    const servers = [await startAgent(think), await startAgent(think)];
    t.after(() => Promise.all(servers.map((server) => server.close())));
    const balance = `
      const urls = ${JSON.stringify(servers.map(({ url }) => url))};
      chat.fetch = (_url, init) => fetch(urls.reverse()[0], init);`;
    await converse(await openChat(t, 'agent-url="/agent"', REGISTER_TOOLS + balance));
    for (const { requests } of servers) {
      assert.equal(requests.length, 2);
      for (const request of requests) RunAgentInputSchema.parse(request);
    }
  });

  it('are reached through an HttpAgent given as .agent', async (t) => {
    const server = await startAgent(think);
    t.after(() => server.close());
    const { outputFiles } = await build({
      stdin: { contents: `export { HttpAgent } from '@ag-ui/client';`, resolveDir: projectRoot },
      bundle: true,
      format: 'esm',
      write: false,
    });
    const script = `
      import { HttpAgent } from '${site.add('/ag-ui-client.js', outputFiles[0]!.text)}';
      ${REGISTER_TOOLS}
      chat.agent = new HttpAgent({ url: '${server.url}' });`;
    await converse(await openChat(t, '', script));
    assert.equal(server.requests.length, 4);
  });
});

describe('the script builds', () => {
  let folder: string;
  before(async () => (folder = await mkdtemp(join(tmpdir(), 'copilot-chat-'))));
  after(() => rm(folder, { recursive: true }));

  async function completesEverything(page: Page) {
    await say(page, 'everything');
    await press(page, 'Allow first');
    await press(page, 'Allow second');
    await shows(page, 'Results:');
    assert.equal(await page.locator('.weather').textContent(), 'complete Oslo "sun in Oslo"');
    assert.equal(await page.title(), 'Oslo');
  }

  it('say so when a part does not load, and offer Retry', async (t) => {
    const page = await openChat(t, `runtime-url="${runtime.url}"`, REGISTER_TOOLS, /net::ERR_/);
    await page.route('**/chunks/call-reading-*', (route) => route.abort());
    await say(page, 'rename');
    await shows(page, /Part of the chat could not be loaded/);
    await reaches(page, 'idle');
    await page.getByRole('button', { name: 'Retry' }).waitFor();
    assert.equal(await handlerRuns(page), 0);
  });

  it('work from file:// as one classic script', async (t) => {
    const file = join(folder, 'index.html');
    await writeFile(
      file,
      `<!doctype html>
      <script src="${pathToFileURL(join(projectRoot, 'dist/browser/copilot-chat.global.js'))}"></script>
      <copilot-chat runtime-url="${runtime.url}" persist></copilot-chat>
      <script>const { html, z } = CopilotChat; ${REGISTER_TOOLS}</script>`,
    );
    await completesEverything(await open(t, pathToFileURL(file).href));
  });

  it('work under a strict CSP without a violation', async (t) => {
    // A violation that is caught leaves nothing in the console.
    site.add(
      '/watch.js',
      `addEventListener('securitypolicyviolation', (event) => console.error(event.sample));`,
    );
    site.add(
      '/strict.js',
      `import { html } from '/dist/browser/copilot-chat.js';
      import { z } from '/dist/browser/zod.js';
      ${REGISTER_TOOLS}`,
    );
    const url = site.add(
      '/strict.html',
      `<!doctype html>
      <copilot-chat runtime-url="${runtime.url}"></copilot-chat>
      <script src="/watch.js"></script>
      <script type="module" src="/strict.js"></script>`,
      {
        'content-security-policy': `default-src 'self'; connect-src ${runtime.url}/; require-trusted-types-for 'script'`,
      },
    );
    await completesEverything(await open(t, url));
  });
});

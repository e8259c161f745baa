import assert from 'node:assert/strict';
import { after, beforeEach, describe, it, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import { messagesOf, press, reaches, REGISTER_TOOLS, say, shows } from '../support/chat-page.js';
import { startRuntime } from '../support/runtime.js';
import {
  fixtures,
  handlerRuns,
  holdWeather,
  openChat,
  runtime,
  threads,
  tools,
} from '../support/runtime-chat.js';

const singleRoute = await startRuntime({ fixtures, tools, threads, mode: 'single-route' });
after(() => singleRoute.close());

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

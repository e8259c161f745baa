import assert from 'node:assert/strict';
import { after, describe, it, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import { chatPage, press, say, shows } from '../support/chat-page.js';
import { launchBrowser, openPage } from '../support/page.js';
import { startAgent, startSite, textRun } from '../support/servers.js';

const NOTICE = /Part of the chat could not be loaded/;

const browser = await launchBrowser();
const site = await startSite();
const agent = await startAgent((input) => {
  const text = String(input.messages.at(-1)?.content);
  const [started, message, finished] = textRun(input, text);
  if (text !== 'ask') return [started!, message!, finished!];
  const interrupts = [{ id: 'sure', reason: 'confirm', message: 'Are you sure?' }];
  return [started!, { ...finished, outcome: { type: 'interrupt', interrupts } }];
});
after(() => Promise.all([browser, site, agent].map((each) => each.close())));

/**
 * Opens a chat whose lazy chunks answer 503 until `recover` is called. A URL that failed once goes on failing,
 * as it does in a browser that remembers failed imports.
 */
async function openWithOutage(t: TestContext, script = '') {
  const setUp = `window.chat = document.querySelector('copilot-chat'); window.codes = [];
    chat.addEventListener('copilot-error', ({ detail }) => codes.push(detail.code));`;
  const url = site.add('/chat.html', chatPage(`agent-url="${agent.url}"`, setUp));
  const { page, errors, close } = await openPage(browser, url);
  t.after(async () => {
    await close();
    assert.deepEqual(
      errors.filter((error) => !error.includes('503')),
      [],
    );
  });
  const failed = new Set<string>();
  let isDown = true;
  await page.route('**/chunks/**', (route) => {
    const chunk = route.request().url();
    if (isDown) failed.add(chunk);
    return failed.has(chunk) ? route.fulfill({ status: 503 }) : route.continue();
  });
  await page.evaluate(script);
  const recover = () => {
    isDown = false;
  };
  return { page, recover };
}

const noticeGoes = (page: Page) => page.getByText(NOTICE).waitFor({ state: 'detached' });

describe('a lazy chunk that fails to load', () => {
  /** How each feature comes to be needed, and what shows that it has loaded. */
  const FEATURES = {
    popup: [`chat.layout = 'popup'`, '[part=launcher]'],
    'interrupt card': [`chat.send('ask')`, 'text=Are you sure?'],
    translation: [`chat.locale = 'de'`, 'text=Wie kann ich helfen?'],
    highlighter: ["chat.send('```js\\nreturn 1\\n```')", '.keyword'],
    typesetter: [`chat.send('$x^2$')`, 'math'],
    'table of entities': [`chat.send('&hearts;')`, 'text=♥'],
  } as const;

  for (const [name, [need, proof]] of Object.entries(FEATURES)) {
    it(`shows a notice, and loads on Retry: ${name}`, async (t) => {
      const { page, recover } = await openWithOutage(t, need);
      await page.getByText(NOTICE).filter({ visible: true }).waitFor();
      recover();
      // A redraw may have tried again already, and taken the button away.
      await page
        .getByRole('button', { name: 'Retry' })
        .evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
      await page.locator(proof).waitFor();
      await noticeGoes(page);
      assert.deepEqual(await page.evaluate('codes'), ['network']);
    });
  }

  it('is fetched again on the next need', async (t) => {
    const { page, recover } = await openWithOutage(t, `chat.send('Hello')`);
    await press(page, 'Edit message');
    await shows(page, NOTICE);
    await press(page, 'Dismiss');
    await press(page, 'Edit message');
    await shows(page, NOTICE);
    recover();
    await press(page, 'Edit message');
    await shows(page, 'Save and resend');
    await noticeGoes(page);
  });

  it('is fetched again when the browser is back online', async (t) => {
    const { page, recover } = await openWithOutage(t, `chat.send('$x^2$')`);
    await shows(page, NOTICE);
    recover();
    await page.evaluate(`dispatchEvent(new Event('online'))`);
    await page.locator('math').waitFor();
  });

  it('loses no file, although the chunks that it imports failed too', async (t) => {
    const { page, recover } = await openWithOutage(t, `chat.attach([new File(['a'], 'notes.txt')])`);
    await shows(page, 'notes.txt could not be uploaded.');
    await shows(page, NOTICE);
    recover();
    await page.evaluate(`dispatchEvent(new Event('online'))`);
    await press(page, 'Upload notes.txt again');
    await page.waitForFunction('chat.draft.attachments.length === 1');
  });

  /** A runtime in the page. It cuts every run after its first word, and replays it whole. */
  const USE_RUNTIME = `window.posts = [];
    let runId = 'earlier';
    chat.fetch = async (url, { body }) => {
      const action = url.split('/').at(-1);
      if (action === 'info') return Response.json({ agents: {} });
      posts.push(action);
      if (action === 'run') runId = JSON.parse(body).runId;
      const say = (delta) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta });
      const events = [{ type: 'RUN_STARTED', runId }, say('Half')];
      if (action === 'connect') events.push(say(' and half'), { type: 'RUN_FINISHED', runId });
      return new Response(events.map((event) => 'data: ' + JSON.stringify(event) + '\\n\\n').join(''));
    };
    chat.runtimeUrl = '/runtime';`;

  it('replays a thread on Retry', async (t) => {
    const { page, recover } = await openWithOutage(t, `${USE_RUNTIME} chat.threadId = 'known'`);
    await page.getByRole('button', { name: 'Retry' }).waitFor();
    assert.deepEqual(await page.evaluate('[codes, posts]'), [['network'], []]);
    recover();
    await press(page, 'Retry');
    await shows(page, 'Half and half');
  });

  it('rejoins a run on Retry, and never posts it again', async (t) => {
    const { page, recover } = await openWithOutage(t, `${USE_RUNTIME} void chat.send('Hello')`);
    await press(page, 'Retry');
    await page.waitForFunction('codes.length === 2');
    recover();
    await press(page, 'Retry');
    await shows(page, 'Half and half');
    assert.deepEqual(await page.evaluate('posts'), ['run', 'connect']);
  });

  it("shows an error instead of an empty thread of the host's store, and sends nothing without it", async (t) => {
    const records = {
      meta: { version: 2, updatedAt: 1 },
      'turn:user:u': { role: 'user', parent: null, position: 0 },
      'user:u': {
        kind: 'text',
        message: { id: 'u', role: 'user' },
        content: 'Earlier',
        turn: 'user:u',
        position: 0,
      },
    };
    const useStore = `chat.threadId = 'known';
      chat.threadStore = { load: async () => (${JSON.stringify({ revision: 1, records })}), save: async () => true };`;
    const { page, recover } = await openWithOutage(t, useStore);
    await shows(page, /The conversation could not be loaded/);
    const requestCount = agent.requests.length;
    await page.evaluate(`chat.send('Too soon')`);
    assert.deepEqual(
      [await page.evaluate('chat.draft.text'), agent.requests.length],
      ['Too soon', requestCount],
    );
    recover();
    await press(page, 'Retry');
    await shows(page, 'Earlier');
  });

  it('offers generative UI with the next request', async (t) => {
    const { page, recover } = await openWithOutage(t, `chat.openGenerativeUI = true; chat.send('One')`);
    await shows(page, NOTICE);
    recover();
    await say(page, 'Two');
    await page.locator('[part=assistant-message]', { hasText: 'Two' }).waitFor();
    assert.deepEqual(
      agent.requests.at(-1)!.tools.map(({ name }) => name),
      ['generateSandboxedUi'],
    );
    await noticeGoes(page);
  });
});

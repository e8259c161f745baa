import assert from 'node:assert/strict';
import { after, describe, it, type TestContext } from 'node:test';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { chatPage, messagesOf, press, reaches, say, shows } from '../support/chat-page.js';
import { launchBrowser, openPage } from '../support/page.js';
import { startRuntime } from '../support/runtime.js';
import { listen, startAgent, startSite, textRun } from '../support/servers.js';

const PIXEL = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

const browser = await launchBrowser();
const site = await startSite();
after(() => Promise.all([browser.close(), site.close()]));

async function open(t: TestContext, url: string, options?: BrowserContextOptions) {
  const opened = await openPage(browser, url, options);
  t.after(opened.close);
  return opened;
}

async function closing<T extends { close(): unknown }>(t: TestContext, starting: Promise<T>) {
  const server = await starting;
  t.after(() => server.close());
  return server;
}

describe('what an edit or a regeneration removed', () => {
  const contents = async (page: Page) => (await messagesOf(page)).map(({ content }) => content);

  for (const persist of ['', 'persist']) {
    it(`stays removed when a runtime replays the thread${persist && ' over a stored copy'}`, async (t) => {
      let replies = 0;
      const fixtures = [
        { match: { predicate: () => true }, response: () => ({ content: `Reply ${++replies}` }) },
      ];
      const runtime = await closing(t, startRuntime({ fixtures, threads: { access: 'open' } }));
      const attributes = `runtime-url="${runtime.url}" thread-id="${crypto.randomUUID()}" ${persist}`;
      const { page } = await open(t, site.add('/edit.html', chatPage(attributes, '')));
      const settles = async (text: string) => (await shows(page, text), reaches(page, 'idle'));

      await say(page, 'First');
      await settles('Reply 1');
      await say(page, 'Second');
      await settles('Reply 2');
      await page.getByRole('button', { name: 'Edit message' }).last().click();
      await page.getByRole('textbox', { name: 'Edit message' }).fill('Changed');
      await press(page, 'Save and resend');
      await settles('Reply 3');
      await page.getByRole('button', { name: 'Regenerate' }).last().click();
      await settles('Reply 4');
      await page.reload();
      await settles('Reply 4');
      assert.deepEqual(await contents(page), ['First', 'Reply 1', 'Changed', 'Reply 4']);
    });
  }
});

describe('what the agent writes', () => {
  it('requests nothing and runs nothing until a person or the page allows an origin', async (t) => {
    const hits: string[] = [];
    const other = await closing(
      t,
      listen((request, response) => void (hits.push(request.url!), response.end(PIXEL))),
    );
    const text = [
      `![a](${other.url}/inline) ![b][ref] <img src="${other.url}/html" onerror="document.title='ran'">`,
      `[link](javascript:document.title='ran')`,
      `[ref]: ${other.url}/reference`,
    ].join('\n\n');
    const agent = await closing(
      t,
      startAgent(async function* ({ threadId, runId }) {
        yield { type: 'RUN_STARTED', threadId, runId };
        for (const type of ['REASONING_MESSAGE_CHUNK', 'TEXT_MESSAGE_CHUNK']) {
          for (const delta of text.match(/[^]{1,12}/g)!) {
            yield { type, messageId: type, delta };
            await new Promise((resolve) => setTimeout(resolve, 35)); // So that every stage is painted.
          }
        }
        yield {
          type: 'TOOL_CALL_CHUNK',
          toolCallId: 'c',
          toolCallName: 'read',
          delta: JSON.stringify({ text }),
        };
        yield { type: 'TOOL_CALL_RESULT', messageId: 'r', toolCallId: 'c', content: text };
        yield { type: 'RUN_FINISHED', threadId, runId };
      }),
    );
    const { page } = await open(t, site.add('/trust.html', chatPage(`agent-url="${agent.url}"`, '')));
    await say(page, 'Hi');
    await shows(page, 'Done');
    for (const summary of await page.locator('summary').all()) await summary.click();
    assert.equal(await page.locator('img, a:not([href^="http:"])').count(), 0);
    assert.deepEqual([hits, await page.title()], [[], '']);

    const inline = page.waitForResponse(`${other.url}/inline`);
    await page
      .getByRole('button', { name: new URL(other.url).host })
      .first()
      .click();
    await inline;
    assert.deepEqual(hits, ['/inline']);

    const reference = page.waitForResponse(`${other.url}/reference`);
    await page
      .locator('copilot-chat')
      .evaluate((chat, origin) => chat.setAttribute('media-origins', origin), other.url);
    await reference;
    assert.ok(!hits.includes('/html'));
  });
});

describe('in someone else’s page', () => {
  it('violates nothing in a strict policy, with every part in use', async (t) => {
    const agent = await closing(
      t,
      startAgent((input) => {
        const events: object[] = textRun(input, '| A &copy; |\n|:-:|\n| 1 |\n\n```js\nconst a = 1;\n```');
        const responseSchema = { type: 'object', properties: { name: { type: 'string' } } };
        const interrupts = [{ id: 'i', reason: 'input_required', responseSchema }];
        const call = { type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'search', delta: '{}' };
        if (input.resume) return textRun(input, 'Thanks');
        return [
          ...events.slice(0, -1),
          call,
          { ...events.at(-1), outcome: { type: 'interrupt', interrupts } },
        ];
      }),
    );
    const policy = `default-src 'self'; connect-src ${agent.url}; require-trusted-types-for 'script'; trusted-types lit-html`;
    const markup = `<!doctype html><script type="module" src="/dist/browser/copilot-chat.js"></script>
      <copilot-chat agent-url="${agent.url}" layout="popup" thread-list allow-attachments persist></copilot-chat>`;
    const { page, errors, blocked } = await open(
      t,
      site.add('/strict.html', markup, { 'content-security-policy': policy }),
    );
    await press(page, 'Open chat');
    await page
      .locator('[type=file]')
      .setInputFiles({ name: 'dot.png', mimeType: 'image/png', buffer: PIXEL });
    await page.locator('canvas').waitFor();
    await say(page, 'One\nTwo\nThree');
    await page.getByLabel('Name').fill('Ada');
    await press(page, 'Submit');
    await shows(page, 'Thanks');
    await page.locator('.keyword').waitFor();
    await press(page, 'Conversations');
    await page.getByRole('button', { name: /^Delete One/ }).waitFor();
    assert.deepEqual([errors, blocked], [[], []]);
  });

  it('changes no style of the page, and has fields of 16 pixels on a touch screen', async (t) => {
    const markup = `<!doctype html><style>html { font-size: 13px } * { margin: 0; border: 0 solid }</style>
      <body class="dark"><p>Text</p><button>Button</button><copilot-chat layout="popup" open></copilot-chat>`;
    const { page } = await open(t, site.add('/host.html', markup), { hasTouch: true, isMobile: true });
    const styles = () =>
      page.evaluate(() =>
        [...document.querySelectorAll('html, body, p, button')].map((element) =>
          [...element.computedStyleMap()].map(String),
        ),
      );
    const before = await styles();
    await page.addScriptTag({ type: 'module', url: '/dist/browser/copilot-chat.js' });
    const size = await page.getByRole('textbox').evaluate((input) => getComputedStyle(input).fontSize);
    assert.equal(size, '16px');
    assert.deepEqual(await styles(), before);
  });

  it('lets go of a chat that was dropped, though its provider lives on', async (t) => {
    const { page } = await open(t, site.add('/drop.html', chatPage('', '')));
    await page.evaluate(async () => {
      const provider: any = document.body.appendChild(document.createElement('copilot-provider'));
      provider.registerRenderTool({ name: '*', render: () => 'Card' });
      const call = { id: 'c', type: 'function', function: { name: 'x', arguments: '{}' } };
      const refs: WeakRef<object>[] = ((window as any).refs = []);
      for (let i = 0; i < 200; i++) {
        const chat = provider.appendChild(document.createElement('copilot-chat'));
        const messages = [{ id: 'a', role: 'assistant', content: 'Hi', toolCalls: [call] }];
        await Object.assign(chat, { messages, layout: i % 2 ? 'popup' : 'inline', open: true })
          .updateComplete;
        refs.push(new WeakRef(chat));
        chat.remove();
      }
    });
    let alive = Infinity;
    for (let attempt = 0; attempt < 20 && alive > 2; attempt++) {
      await page.requestGC();
      alive = await page.evaluate(
        () => (window as any).refs.filter((ref: WeakRef<object>) => ref.deref()).length,
      );
    }
    assert.ok(alive <= 2, `${alive} of 200 chats are still held`);
  });
});

// The built element in a real browser, against a real route. Run `npm run build` first.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, describe, it, type TestContext } from 'node:test';
import { chatPage, press, reaches, say, shows } from '../support/chat-page.js';
import { launchBrowser } from '../support/page.js';
import { startSite } from '../support/servers.js';
import { reply, step, text, toResponse } from './support/ai-sdk-route.js';
import { model, serve, shop } from './support/services.js';

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

const { GET, POST } = await import('./examples/ai-sdk-resume.js');
const site = await startSite();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), site.close()]));

async function route(request: Request): Promise<Response> {
  const { pathname } = new URL(request.url);
  if (request.method === 'OPTIONS') return new Response();
  if (request.method === 'GET') return GET(pathname.split('/')[2]!);
  if (pathname === '/chat') return POST(request);
  const file = { type: 'file', mediaType: 'image/png', url: `data:image/png;base64,${PIXEL}` };
  return toResponse(reply(step(text('Here it is.'), file)));
}

const origin = await serve(async (request) => {
  const response = await route(request);
  response.headers.set('access-control-allow-origin', '*');
  response.headers.set('access-control-allow-headers', '*');
  return response;
});

async function open(t: TestContext, attributes: string) {
  const page = await browser.newPage();
  const scripts: string[] = [];
  t.after(() => page.close());
  page.on('request', (request) => scripts.push(request.url()));
  await page.goto(site.add('/chat.html', chatPage(`protocol="ai-sdk" ${attributes}`, '')));
  await reaches(page, 'idle');
  return { page, hasLoadedProtocol: () => scripts.some((url) => url.includes('ai-sdk')) };
}

describe('the element with an AI SDK route', () => {
  it('loads the protocol with the first message, and shows an image that can be saved', async (t) => {
    const { page, hasLoadedProtocol } = await open(t, `agent-url="${origin}/picture"`);
    assert.equal(hasLoadedProtocol(), false);
    await say(page, 'Draw me a pixel');
    await shows(page, 'Here it is.');
    assert.equal(hasLoadedProtocol(), true);
    await page.locator('copilot-chat canvas').waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Attachment.png')]);
    assert.equal(download.suggestedFilename(), 'Attachment.png');
    assert.equal(await readFile(await download.path(), 'base64'), PIXEL);
  });

  it('keeps an approval over a reload, and resumes a reply after another', async (t) => {
    const { page } = await open(t, `agent-url="${origin}/chat" resume persist`);
    await say(page, 'use refund A1');
    await reaches(page, 'waiting');
    await page.reload();
    await press(page, 'Approve');
    await shows(page, 'Done.');
    assert.deepEqual(shop.actions, ['refund A1']);

    await say(page, 'count');
    await shows(page, /1 2/);
    await page.reload();
    await shows(page, /19 20/);
    await reaches(page, 'idle');
    assert.equal(await page.evaluate(() => document.querySelector<any>('copilot-chat').turns.length), 4);
    assert.equal(model.requests.length, 3);
  });
});

import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import type { Page } from 'playwright-core';
import {
  isAccessible,
  press,
  preview,
  reaches,
  recording,
  recordings,
  say,
  shows,
  startGallery,
} from '../support/gallery.js';
import { listen, startAgent, textRun } from '../support/servers.js';

const { open } = await startGallery();

describe('bringing your own', () => {
  it('steps through a pasted recording, after naming the fault in a bad one', async (t) => {
    const { page, isClean } = await open(t, '#/your-recording');
    const saved = `HTTP/1.1 200 OK\ncontent-type: text/event-stream\n\n${await recording('server-tool')}`;
    await page.getByLabel('paste').fill(saved.slice(0, 90));
    await press(page, 'Step through it');
    assert.match(await page.getByRole('alert').innerText(), /Line 4 .*not valid JSON/);
    await isAccessible(page);

    await page.getByLabel('paste').fill(saved.trimEnd());
    await press(page, 'Step through it');
    await shows(page, 'Tool said');
    await press(page, 'Go to the start');
    await preview(page).getByText('Tool said').first().waitFor({ state: 'detached' });
    isClean();
  });

  it('reads a dropped UTF-16 file of several runs, and a chosen file', async (t) => {
    const { page, isClean } = await open(t, '#/your-recording');
    const runs = (await recording('interrupt-1')) + (await recording('interrupt-2'));
    const bytes = [...Buffer.from(`\uFEFF${runs.replaceAll('\n', '\r\n')}`, 'utf16le')];
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'run.sse'));
      return transfer;
    }, bytes);
    await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
    await press(page, 'Go to the end');
    await shows(page, 'Tool said');

    await press(page, 'Change recording');
    await page.getByLabel('Choose a file').setInputFiles(join(recordings, 'run-error.sse'));
    await preview(page).getByRole('button', { name: 'Retry' }).waitFor();
    isClean();
  });

  it('talks to an agent at a URL, and steps through its run without asking it again', async (t) => {
    const agent = await startAgent((input) => textRun(input, 'Hello from my server'));
    t.after(agent.close);
    const { page, isClean } = await open(t, '#/your-agent');
    await page.getByLabel('Address').fill(agent.url);
    await isAccessible(page);
    await press(page, 'Connect');
    await preview(page).locator('textarea:focus').waitFor();
    await say(page, 'Anyone there?');
    await page.locator('.log .request', { hasText: agent.url }).waitFor();
    await page.locator('.log .wire', { hasText: 'RUN_FINISHED' }).waitFor();

    await press(page, 'Step through what was received');
    await reaches(page, 'ended');
    await shows(page, 'Anyone there?');
    await shows(page, 'Hello from my server');
    assert.equal(agent.requests.length, 1);

    await press(page, 'Change agent');
    await page.getByLabel('Address').and(page.locator(':focus')).waitFor();
    isClean();
  });
});

const shownChat = (page: Page) => preview(page).locator('copilot-chat:not([hidden])');
const pressInChat = (page: Page, name: string) =>
  shownChat(page).getByRole('button', { name, exact: true }).last().click();
const becomes = (page: Page, status: string) =>
  shownChat(page).evaluate(async (chat, status) => {
    while (chat.status !== status) await new Promise(requestAnimationFrame);
  }, status);

/** What a screen reader finds in the chat: its messages, cards, notices and buttons. */
async function contentOf(page: Page) {
  await shownChat(page).evaluate((chat) => chat.updateComplete);
  return shownChat(page).locator('[part~=transcript]').ariaSnapshot();
}

async function connect(page: Page, url: string) {
  await page.getByLabel('Address').fill(url);
  await page.getByLabel('Authorization').fill('Bearer SECRET');
  await press(page, 'Connect');
}

async function save(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Save recording')]);
  return readFile(await download.path());
}

async function load(page: Page, buffer: Buffer) {
  await page.evaluate(() => location.assign('#/your-recording'));
  await page.getByLabel('Choose a file').setInputFiles({ name: 'saved', mimeType: 'text/plain', buffer });
  await press(page, 'Go to the end');
  await reaches(page, 'ended');
}

describe('a replay', () => {
  it('ends as the live chat did, can be saved and loaded, and leads back to the live chat', async (t) => {
    const started = { type: 'RUN_STARTED' };
    const finished = { type: 'RUN_FINISHED' };
    const text = (delta: string) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId: delta, delta });
    const interrupts = [{ id: 'go', reason: 'confirmation', message: 'Book it?' }];
    const replies = [
      { events: [started, { ...finished, outcome: { type: 'interrupt', interrupts } }] },
      { events: [started, text('Booked'), finished] },
      { events: [started, text('Once upon')], staysOpen: true },
      { events: [started, text('First try'), finished] },
      { events: [started, text('Second try'), finished] },
      { events: [text('No start'), finished] },
      { status: 500 },
      { events: [started, text('Live again'), finished] },
    ];
    const agent = await listen((request, response) => {
      const cors = {
        'access-control-allow-origin': '*',
        'access-control-allow-headers': 'authorization, content-type',
      };
      if (request.method === 'OPTIONS') return void response.writeHead(204, cors).end();
      const { events = [], status = 200, staysOpen } = replies.shift()!;
      response.writeHead(status, { ...cors, 'content-type': 'text/event-stream' });
      for (const event of events) response.write(`data: ${JSON.stringify(event)}\n\n`);
      if (!staysOpen) response.end();
    });
    t.after(agent.close);
    const { page } = await open(t, '#/your-agent');
    const sayAndSee = async (message: string, reply: string) => {
      await say(page, message);
      await shows(page, reply);
    };
    await connect(page, agent.url);
    await say(page, 'A flight');
    await pressInChat(page, 'Approve');
    await shows(page, 'Booked');
    await sayAndSee('A story', 'Once upon');
    await pressInChat(page, 'Stop');
    await sayAndSee('A joke', 'First try');
    await becomes(page, 'idle');
    await pressInChat(page, 'Regenerate');
    await shows(page, 'Second try');
    await sayAndSee('Briefly', 'No start');
    await sayAndSee('Once more', 'HTTP 500');
    const live = await contentOf(page);
    assert.match(live, /Booked[^]*Once upon[^]*Second try[^]*No start/);

    await press(page, 'Step through what was received');
    await press(page, 'Go to the end');
    await reaches(page, 'ended');
    assert.equal(await contentOf(page), live);
    assert.equal(replies.length, 1);
    const file = await save(page);
    assert.doesNotMatch(file.toString(), /SECRET/);

    await press(page, 'Back to the live chat');
    await pressInChat(page, 'Retry');
    await shows(page, 'Live again');

    await load(page, Buffer.from(`\uFEFF${file.toString().replaceAll('\n', '\r\n')}`, 'utf16le'));
    assert.equal(await contentOf(page), live);
  });

  const endings = {
    'parallel-approvals': 'added 1 of the 2',
    'failed-tool': 'I could get three',
    'lost-connection': 'in time for breakfast',
    a2ui: 'a sign that says “Ada”',
  };
  it('plays a story’s saved recording without the story’s tools', async (t) => {
    const { page, isClean } = await open(t, '');
    for (const [id, ending] of Object.entries(endings)) {
      await page.evaluate((id) => location.assign(`#/${id}?at=999`), id);
      await shows(page, ending);
      await page.locator('.playback[data-state=ended]').waitFor();
      await load(page, await save(page));
      await shows(page, ending);
    }
    isClean();
  });

  it('plays both runs of a file while an MCP app makes requests of its own', async (t) => {
    const { page } = await open(t, '#/your-recording');
    await press(page, 'Controls');
    await load(page, Buffer.from((await recording('mcp-app')) + (await recording('reasoning'))));
    await page.getByRole('switch', { name: 'mcp-apps' }).check();
    await press(page, 'Go to the start');
    await page.getByLabel('Speed').selectOption('10');
    await press(page, 'Play');
    await reaches(page, 'ended');
    await shows(page, 'no answer to the app');
    await shows(page, 'Reasoning');
  });

  it('shows an MCP app from its recorded answers', async (t) => {
    const { page } = await open(t, '#/mcp-app?at=999');
    const app = preview(page).frameLocator('iframe').frameLocator('iframe');
    await reaches(page, 'ended');
    await app.getByText('Tram 28 in 6 min').waitFor();
    await load(page, await save(page));
    await press(page, 'Controls');
    await page.getByRole('switch', { name: 'mcp-apps' }).check();
    await app.getByText('Tram 28 in 6 min').waitFor();
  });

  it('plays a HAR file that the browser wrote, with the person’s message', async (t) => {
    const agent = await startAgent((input) => textRun(input, 'Hello from my server'));
    t.after(agent.close);
    const path = join(await mkdtemp(join(tmpdir(), 'har-')), 'network.har');
    t.after(() => rm(dirname(path), { recursive: true }));
    const { page: recorded } = await open(t, '#/your-agent', {
      recordHar: { path, urlFilter: `${agent.url}**` },
    });
    await recorded.getByLabel('Address').fill(agent.url);
    await press(recorded, 'Connect');
    await say(recorded, 'Anyone there?');
    await shows(recorded, 'Hello from my server');
    await becomes(recorded, 'idle');
    await recorded.context().close();

    const { page } = await open(t, '');
    await load(page, await readFile(path));
    assert.match(await contentOf(page), /Anyone there\?[^]*Hello from my server/);
  });
});

describe('an agent that the browser cannot reach', () => {
  it('is explained by its CORS rules', async (t) => {
    const agent = await listen((_request, response) => response.end());
    t.after(agent.close);
    const { page } = await open(t, '#/your-agent');
    await connect(page, agent.url);
    await say(page, 'Hello?');
    await shows(page, `CORS rules do not allow ${new URL(page.url()).origin}`);
  });
});

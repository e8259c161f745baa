// A browser, a site and a real runtime with a few tools. They start on import, and stop after the file's tests.
import assert from 'node:assert/strict';
import { after, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import * as z from 'zod';
import { chatPage } from './chat-page.js';
import { launchBrowser, openPage } from './page.js';
import { callsTools, defineTool, quotesResults, startRuntime } from './runtime.js';
import { startSite } from './servers.js';

/** While a test holds the weather, the server's tool does not answer and its run stays open. */
let weatherReady: Promise<void> | undefined;
export function holdWeather(t: TestContext) {
  let release!: () => void;
  weatherReady = new Promise((resolve) => (release = resolve));
  t.after(() => release());
  return release;
}

export const tools = [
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

export const fixtures = [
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

export const threads = { access: 'open' };
const browser = await launchBrowser();
export const site = await startSite();
export const runtime = await startRuntime({ fixtures, tools, threads });
after(() => Promise.all([browser, site, runtime].map((each) => each.close())));

export async function open(t: TestContext, url: string, expectedErrors = /^$/) {
  const { page, errors, blocked, close } = await openPage(browser, url);
  t.after(async () => {
    await close();
    assert.deepEqual([...errors.filter((error) => !expectedErrors.test(error)), ...blocked], []);
  });
  return page;
}

export const openChat = (t: TestContext, attributes: string, script?: string, expectedErrors?: RegExp) =>
  open(t, site.add('/chat.html', chatPage(attributes, script)), expectedErrors);

export const handlerRuns = (page: Page) => page.evaluate(() => Number(sessionStorage.handled ?? 0));

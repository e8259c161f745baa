// Chromium under Playwright, for end-to-end tests.
import { chromium, type Browser, type BrowserContextOptions } from 'playwright-core';
import { chromiumArgs, findChromium, findHeadlessShell } from './browsers.js';

export function launchBrowser(extraArgs: string[] = []) {
  const executablePath = findHeadlessShell() ?? findChromium();
  return chromium.launch({ executablePath, args: [...chromiumArgs, ...extraArgs] });
}

const isRemote = ({ protocol, hostname }: URL) =>
  protocol.startsWith('http') && !/^(127\.0\.0\.1|(.+\.)?localhost)$/.test(hostname);

/**
 * Opens `url` in a profile of its own; `context.newPage()` gives a second tab of that profile.
 * `errors` collects console errors (CSP violations among them) and uncaught exceptions. Requests that would
 * leave the machine are aborted, and listed in `blocked`.
 */
export async function openPage(browser: Browser, url: string, options?: BrowserContextOptions) {
  const errors: string[] = [];
  const blocked: string[] = [];
  const context = await browser.newContext(options);
  context.setDefaultTimeout(60_000);
  context.on('weberror', (event) => errors.push(String(event.error())));
  context.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  await context.route(isRemote, (route) => {
    blocked.push(route.request().url());
    return route.abort();
  });
  // tsx wraps named functions in `__name()`, which then travels with callbacks given to `evaluate`.
  await context.addInitScript('globalThis.__name = (value) => value');

  const page = await context.newPage();
  await page.goto(url);
  return { page, context, errors, blocked, close: () => context.close() };
}

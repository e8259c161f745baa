// What Chromium reports of content that moved on a page.
import type { BrowserContext, Page } from 'playwright-core';

/** Records the layout shifts of every page that the context opens from now on. */
export function recordLayoutShifts(context: BrowserContext) {
  return context.addInitScript(`
    globalThis.layoutShifts = [];
    new PerformanceObserver((list) => {
      for (const { value, sources } of list.getEntries()) {
        const moved = sources.map(({ previousRect, currentRect }) => JSON.stringify([previousRect, currentRect]));
        layoutShifts.push({ value, moved: moved.join() });
      }
    }).observe({ type: 'layout-shift', buffered: true });
  `);
}

/** Resolves once the page has been painted as it is now. */
export async function painted(page: Page) {
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
}

export async function layoutShifts(page: Page) {
  await painted(page);
  return page.evaluate('layoutShifts');
}

/** Holds back the page's requests for `urls`, as a slow network would. The returned function lets them go. */
export async function holdBack(page: Page, urls: string | RegExp) {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(urls, (route) => released.then(() => route.fallback()));
  return release;
}

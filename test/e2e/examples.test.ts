import assert from 'node:assert/strict';
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { after, describe, it } from 'node:test';
import { startOrderDesk } from '../../demo/server/order-desk.js';
import { packOnce, run } from '../support/package.js';
import { launchBrowser, openPage } from '../support/page.js';
import { listen, MEDIA_TYPES, projectRoot } from '../support/servers.js';

const FRAMEWORKS = { react: 'react', vue: 'vue', angular: '@angular/core' };
const scratch = await mkdtemp(join(tmpdir(), 'copilot-chat-examples-'));
await cp(join(projectRoot, 'demo/order-desk.css'), join(scratch, 'order-desk.css'));
const tarball = await packOnce();
const desk = await startOrderDesk();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), desk.close(), rm(scratch, { recursive: true, force: true })]));

/** Builds a copy outside the checkout, where nothing of ours can stand in for a missing package. */
async function build(name) {
  const folder = join(scratch, name);
  const filter = (path) => !['node_modules', 'dist', '.angular'].includes(basename(path));
  await cp(join(projectRoot, 'demo', name), folder, { recursive: true, filter });
  await run(
    folder,
    'npm',
    'install',
    '--prefer-offline',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    tarball,
  );
  await run(folder, 'npm', 'run', 'build');
  return folder;
}

const serve = (folder) =>
  listen(async (request, response) => {
    if (request.url.startsWith('/api/')) return desk.listener(request, response);
    const path = request.url === '/' ? 'index.html' : request.url;
    const body = await readFile(join(folder, 'dist', path)).catch(() => undefined);
    response
      .writeHead(body ? 200 : 404, { 'content-type': MEDIA_TYPES[extname(path)] ?? 'text/plain' })
      .end(body);
  });

describe('the example apps, built for production from the tarball', { concurrency: true }, () => {
  for (const [name, framework] of Object.entries(FRAMEWORKS)) {
    it(
      `${name}: a server tool, a browser tool, an approval and the threads`,
      { timeout: 900_000 },
      async (t) => {
        const folder = await build(name);
        const { packages } = JSON.parse(await readFile(join(folder, 'package-lock.json'), 'utf8'));
        assert.deepEqual(
          Object.values(FRAMEWORKS).filter((each) => packages[`node_modules/${each}`]),
          [framework],
        );

        const site = await serve(folder);
        t.after(site.close);
        const { page, errors, blocked } = await openPage(browser, site.url);
        await page.getByRole('button', { name: 'Refund order 1042' }).click();
        await page.locator('.card', { hasText: 'Order 1042: Copper kettle' }).waitFor();
        await page.getByText('Order 1042 is open.').waitFor();
        await page.getByRole('button', { name: 'Approve', exact: true }).click();
        await page.locator('.card', { hasText: 'Refund of €48 approved' }).waitFor();
        await page.getByText('The refund is on its way.').first().waitFor();
        await page.getByRole('button', { name: 'New conversation' }).click();
        await page.locator('.card').first().waitFor({ state: 'detached' });
        await page.getByRole('navigation').getByRole('button', { name: 'Refund order 1042' }).click();
        await page.locator('.card', { hasText: 'Order 1042: Copper kettle' }).waitFor();
        assert.deepEqual([...errors, ...blocked], []);
      },
    );
  }
});

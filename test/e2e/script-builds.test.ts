import assert from 'node:assert/strict';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { press, REGISTER_TOOLS, say, shows } from '../support/chat-page.js';
import { open, runtime, site } from '../support/runtime-chat.js';
import { projectRoot } from '../support/servers.js';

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

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { projectRoot } from '../support/servers.js';
import { agentOf, openChat } from '../support/generative-chat.js';

describe('loading', () => {
  it('fetches the code of a kind only when that kind is on', async (t) => {
    const marks = {
      a2ui: 'a2ui_operations',
      'open-generative-ui': 'generateSandboxedUi',
      'mcp-apps': '__proxiedMCPRequest',
    };
    for (const attribute of ['', ...Object.keys(marks)]) {
      const { page, send } = await openChat(t, `${await agentOf(t, [])} ${attribute}`);
      await send('Hi');
      const urls = await page.evaluate(() =>
        performance.getEntriesByType('resource').map(({ name }) => name),
      );
      const files = urls
        .filter((url) => url.includes('/dist/'))
        .map((url) => join(projectRoot, new URL(url).pathname));
      const code = (await Promise.all(files.map((file) => readFile(file, 'utf8')))).join();
      assert.equal(
        Object.entries(marks)
          .flatMap(([kind, mark]) => (code.includes(mark) ? kind : []))
          .join(),
        attribute,
      );
    }
  });
});

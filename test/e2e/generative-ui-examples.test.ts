import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { projectRoot } from '../support/servers.js';
import { agentOf, openChat } from '../support/generative-chat.js';

describe('the examples that A2UI publishes', () => {
  it('draws all that keep to the basic catalog, accessibly and with no request to anyone', async (t) => {
    const folder = join(projectRoot, 'node_modules/@a2ui/web_core/src/v0_9/schemas/catalogs');
    const names = (await readdir(folder, { recursive: true })).filter((name) =>
      /examples.*\.json$/.test(name),
    );
    const { page, errors, blocked } = await openChat(t, `${await agentOf(t, [])} a2ui`);
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core') });

    const problems: Record<string, string> = {};
    for (const name of names) {
      const { messages } = JSON.parse(await readFile(join(folder, name), 'utf8'));
      await page.evaluate(
        ([id, a2ui_operations]) => {
          (document.querySelector('copilot-chat') as any).messages = [
            { id, role: 'activity', activityType: 'a2ui-surface', content: { a2ui_operations } },
          ];
        },
        [name, messages],
      );
      await page.waitForFunction((id) => {
        const surface = [...document.querySelectorAll('copilot-chat div')]
          .find((box) => box.shadowRoot)
          ?.shadowRoot!.querySelector<HTMLElement>('.surface');
        if (!surface?.offsetHeight) return false;
        surface.dataset.example ??= id;
        return surface.dataset.example === id;
      }, name);
      const violations = await page.evaluate(async () => {
        const { violations } = await (window as any).axe.run('copilot-chat > *', {
          runOnly: ['wcag2a', 'wcag2aa'],
        });
        return violations.map(({ id }: { id: string }) => id).join();
      });
      const problem = (await page.locator('.note').textContent())!.trim() + violations;
      if (problem) problems[name.replace(/.*[\\/]/, '')] = problem.replace(/.*shown\.\s*/, '');
    }

    assert.ok(names.length >= 51);
    assert.deepEqual(problems, {
      '37_native-grid.json': 'There is no component “CustomGrid”.',
      '6_capitalized_text.json': 'There is no function “capitalize”.',
    });
    assert.deepEqual([...errors, ...blocked], []);
  });
});

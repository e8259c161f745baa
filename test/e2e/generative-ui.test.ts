import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { after, describe, it } from 'node:test';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { createServer as basicServer } from '@modelcontextprotocol/server-basic-vanillajs';
import { createServer as budgetServer } from '@modelcontextprotocol/server-budget-allocator';
import type { Page } from 'playwright-core';
import { agentOf, counter, generation, guest, openChat, useCounter } from '../support/generative-chat.js';
import { callsTools, quotesResults, startRuntime } from '../support/runtime.js';
import { listen, projectRoot, startSite } from '../support/servers.js';

const serveMcp = (createServer: typeof basicServer) =>
  listen(async (request, response) => {
    const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await createServer().connect(transport);
    await transport.handleRequest(request, response);
  });

const form = {
  surfaceId: 'signup',
  components: [
    { id: 'root', component: 'Column', children: ['name', 'send'], gap: 16 },
    { id: 'name', component: 'TextField', label: 'Your name', value: { path: '/name' } },
    { id: 'face', component: 'Text', text: '**Sign up**' },
    {
      id: 'send',
      component: 'Button',
      child: 'face',
      action: { event: { name: 'join', context: { name: { path: '/name' } } } },
    },
  ],
  data: { name: 'Ada' },
};

const [otherSite, clock, budget] = await Promise.all([
  startSite(),
  serveMcp(basicServer),
  serveMcp(budgetServer),
]);
const runtime = await startRuntime({
  fixtures: [
    callsTools('form', ['render_a2ui', form]),
    callsTools('counter', ['generateSandboxedUi', counter]),
    callsTools('clock', ['get-time', {}]),
    callsTools('budget', ['get-budget-data', {}]),
    quotesResults,
  ],
  a2ui: { injectA2UITool: true },
  openGenerativeUI: true,
  mcpApps: {
    servers: [clock, budget].map(({ url }, index) => ({ type: 'http', url, serverId: `server-${index}` })),
  },
});
after(() => Promise.all([otherSite, runtime, clock, budget].map((each) => each.close())));

const STRICT = "default-src 'self'; require-trusted-types-for 'script'";
const everything = `runtime-url="${runtime.url}" open-generative-ui mcp-apps`;

async function useForm(page: Page, name: string) {
  await page.getByLabel('Your name').fill(name);
  await page.getByRole('button', { name: 'Sign up' }).click();
  await page
    .getByText(new RegExp(`User performed action "join".*${name}`))
    .first()
    .waitFor();
}

async function useClock(page: Page, index = 0) {
  const time = guest(page, index)
    .locator('#server-time')
    .filter({ hasText: /^\d{4}-/ });
  const first = await time.innerText();
  await guest(page, index).getByRole('button', { name: 'Get Server Time' }).click();
  await time.filter({ hasNotText: first }).waitFor();
}

describe('generative UI on a real runtime', () => {
  it('turns A2UI on, tells the model the catalog, and brings it a form’s action once', async (t) => {
    const { page, send, errors } = await openChat(t, `runtime-url="${runtime.url}"`);
    const before = runtime.modelRequests().length;
    await send('form');
    await useForm(page, 'Grace');
    const [first, ...rest] = runtime.modelRequests().slice(before);
    assert.match(JSON.stringify(first.messages), /DateTimeInput/);
    assert.equal(rest.length, 1);
    assert.deepEqual(errors, []);
  });

  it('lets the page turn A2UI on where the runtime has not', async (t) => {
    const plain = await startRuntime({
      fixtures: [callsTools('form', ['render_a2ui', form]), quotesResults],
    });
    t.after(plain.close);
    const { page, send } = await openChat(t, `runtime-url="${plain.url}" a2ui`);
    await send('form');
    await useForm(page, 'Grace');
  });

  it('shows the budget app, which answers a click', async (t) => {
    const { page, send } = await openChat(t, everything);
    await send('budget');
    const summary = guest(page).locator('#status-bar').filter({ hasText: '100,000' });
    await summary.waitFor();
    const before = await summary.innerText();
    await guest(page).getByRole('slider').first().click();
    await guest(page).locator('#status-bar').filter({ hasNotText: before }).waitFor();
  });

  const arrangements = {
    'with no set-up': {},
    'from the classic script': { script: '<script src="/dist/browser/copilot-chat.global.js"></script>' },
    'under a strict policy, with sandbox-url': {
      url: '/dist/browser/sandbox.html',
      csp: `${STRICT}; connect-src ${runtime.url}/`,
    },
    'under a strict policy, with sandbox-url on another origin': {
      url: `${otherSite.url}/dist/browser/sandbox.html`,
      csp: `${STRICT}; connect-src ${runtime.url}/; frame-src ${otherSite.url}`,
    },
  };
  for (const [name, options] of Object.entries<{ url?: string; csp?: string }>(arrangements)) {
    it(`works all three kinds ${name}, and again after a reload`, async (t) => {
      const { page, send, errors } = await openChat(
        t,
        `${everything} ${options.url ? `sandbox-url="${options.url}"` : ''}`,
        options,
      );
      await send('counter');
      await useCounter(page);
      await send('clock');
      await useClock(page, 1);
      await send('form');
      await useForm(page, 'Grace');
      assert.equal(await page.locator('iframe').count(), 2);
      assert.equal(
        await page.locator('iframe[sandbox~=allow-same-origin]').count(),
        options.url?.startsWith('http') ? 2 : 0,
      );

      await page.reload();
      await useForm(page, 'Edsger');
      await useClock(page, 1);
      await useCounter(page);
      assert.deepEqual(errors, []);
    });
  }

  it('says that a strict page needs sandbox-url', async (t) => {
    const { page, send } = await openChat(t, everything, { csp: `${STRICT}; connect-src ${runtime.url}/` });
    await send('counter');
    await page
      .getByRole('status')
      .getByText(/needs a sandbox-url/)
      .waitFor();
  });
});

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
        return surface?.offsetHeight && (surface.dataset.example ??= id) === id;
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

describe('a bare agent', () => {
  it('gets its generated UI back from storage after a reload', async (t) => {
    const events = generation(`${counter.jsFunctions}; ${counter.jsExpressions}`, counter.html);
    const { page, send } = await openChat(t, `${await agentOf(t, events)} open-generative-ui persist`);
    await send('Go');
    await useCounter(page);
    await page.evaluate(() => (document.querySelector('copilot-chat') as any).listThreads());
    await page.reload();
    await useCounter(page);
  });
});

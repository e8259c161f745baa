import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { createServer as basicServer } from '@modelcontextprotocol/server-basic-vanillajs';
import { createServer as budgetServer } from '@modelcontextprotocol/server-budget-allocator';
import type { Page } from 'playwright-core';
import { callsTools, quotesResults, startRuntime } from '../support/runtime.js';
import { listen, startSite } from '../support/servers.js';
import { reloadWhenSaved } from '../support/chat-page.js';
import { counter, guest, openChat, useCounter } from '../support/generative-chat.js';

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

  it('keeps a submitted form’s values across a reload', async (t) => {
    const { page, send } = await openChat(t, `runtime-url="${runtime.url}" persist`);
    await send('form');
    await useForm(page, 'Grace');
    await reloadWhenSaved(page);
    await page.getByText(/User performed action "join".*Grace/).waitFor();
    await page.locator('copilot-chat:not(:state(connecting))').waitFor();
    assert.equal(await page.getByLabel('Your name').inputValue(), 'Grace');
  });

  it('sends an action whose request failed on Retry, after a reload', async (t) => {
    const { page, send } = await openChat(t, `runtime-url="${runtime.url}" persist`);
    await send('form');
    await page.route('**/run', (route) => route.fulfill({ status: 503 }), { times: 1 });
    await page.getByLabel('Your name').fill('Grace');
    await page.getByRole('button', { name: 'Sign up' }).click();
    await page.getByText('This was not sent').waitFor();

    await reloadWhenSaved(page);
    await page.getByText('This was not sent').waitFor();
    await page.locator('copilot-chat:not(:state(connecting))').waitFor();
    await page.getByRole('button', { name: 'Retry' }).click();
    await page.getByText(/User performed action "join".*Grace/).waitFor();
    assert.equal(await page.getByText('This was not sent').count(), 0);
  });

  it('serves an app’s repeated calls on one thread', async (t) => {
    const { page, send } = await openChat(t, everything);
    const threadIds: string[] = [];
    page.on('request', (request) => {
      if (request.postData()?.includes('__proxiedMCPRequest'))
        threadIds.push(request.postDataJSON().threadId);
    });
    await send('clock');
    for (let click = 0; click < 3; click++) await useClock(page);
    assert.equal(threadIds.length, 4);
    assert.equal(new Set(threadIds).size, 1);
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

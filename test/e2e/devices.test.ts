// Two browser profiles that share nothing but a `threadStore` behind HTTP.
import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { after, describe, it, type TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunAgentInput } from '@ag-ui/core';
import type { Page } from 'playwright-core';
import { MemoryStore } from '../../src/storage/memory.js';
import { chatPage, messagesOf, press, reaches, say, shows } from '../support/chat-page.js';
import { launchBrowser, openPage } from '../support/page.js';
import { listen, startAgent, startSite, textRun } from '../support/servers.js';

const [browser, site] = await Promise.all([launchBrowser(), startSite()]);
after(() => Promise.all([browser.close(), site.close()]));

/** Asks for a refund, and then repeats the tool's result. */
function refundAgent(input: RunAgentInput) {
  const last = input.messages.at(-1)!;
  const [started, text, finished] = textRun(input, `Result: ${last.content}`);
  if (last.role === 'tool') return [started, text, finished];
  const call = { type: 'TOOL_CALL_CHUNK', toolCallId: 'call', toolCallName: 'refund', delta: '{"order":7}' };
  return [started, call, finished];
}

/** The host's server: a store whose methods are routes, and the side effect that must not be repeated. */
async function startHost() {
  const store = new MemoryStore();
  const refunds: unknown[] = [];
  const routes: Record<string, (...args: any[]) => unknown> = {
    '/load': (id) => store.load(id),
    '/save': (id, change) => store.save(id, change),
    '/refund': (order) => refunds.push(order),
  };
  const server = await listen(async (request, response) => {
    const result = await routes[request.url!](...((await json(request)) as unknown[]));
    response.setHeader('access-control-allow-origin', '*').end(JSON.stringify(result ?? null));
  });
  return { ...server, refunds, store };
}

const setUpChat = (hostUrl: string) => `
  async function call(name, ...args) {
    const response = await fetch('${hostUrl}/' + name, { method: 'POST', body: JSON.stringify(args), keepalive: true });
    return (await response.json()) ?? undefined;
  }
  const chat = document.querySelector('copilot-chat');
  chat.threadStore = {
    list: async () => ({ threads: [] }),
    load: (id) => call('load', id),
    async save(id, change) {
      const accepted = await call('save', id, change);
      if (accepted) globalThis.saved = JSON.stringify(change) + globalThis.saved;
      return accepted;
    },
    delete: async () => {},
  };
  chat.registerFrontendTool({
    name: 'refund',
    description: 'Refunds an order',
    parameters: z.object({ order: z.number() }),
    needsApproval: () => 'This cannot be undone.',
    async handler({ order }) {
      await call('refund', order);
      return 'refunded';
    },
  });
`;

const hasSaved = (page: Page, text: string) =>
  page.waitForFunction((text) => (globalThis as any).saved?.includes(text), text);

/** Has the agent ask for an approval on one device, and opens that thread on another. */
async function openApproval(t: TestContext) {
  const [host, agent] = await Promise.all([startHost(), startAgent(refundAgent)]);
  const url = site.add(
    '/device.html',
    chatPage(`agent-url="${agent.url}" thread-id="t"`, setUpChat(host.url)),
  );
  async function openDevice() {
    const { page, errors, close } = await openPage(browser, url);
    t.after(async () => {
      await close();
      assert.deepEqual(errors, []);
    });
    return page;
  }

  const laptop = await openDevice();
  await say(laptop, 'Refund order 7');
  await hasSaved(laptop, 'This cannot be undone.');
  const phone = await openDevice();
  t.after(() => Promise.all([host.close(), agent.close()]));
  await shows(phone, 'This cannot be undone.');
  await reaches(phone, 'waiting');
  assert.deepEqual(host.refunds, []);
  return { laptop, phone, refunds: host.refunds, runs: agent.requests, store: host.store };
}

it('saves what was typed just before the page is left', async (t) => {
  const { phone, store } = await openApproval(t);
  // With the page's clock stopped, no timer can be what saves it.
  await phone.clock.install({ time: 0 });
  await phone.clock.pauseAt(60_000);
  await phone.getByRole('textbox').last().fill('Half a thought');
  await phone.goto('about:blank');
  const storedDraft = async () => (await store.load('t'))!.records.draft;
  for (let tries = 0; tries < 100 && !(await storedDraft()); tries++) await sleep(50);
  assert.equal(await storedDraft(), 'Half a thought');
});

describe('an approval that was opened on another device', () => {
  it('is answered here, and the handler runs once', async (t) => {
    const { laptop, phone, refunds, runs } = await openApproval(t);
    await press(phone, 'Approve');
    await hasSaved(phone, 'Result: refunded');
    await reaches(phone, 'idle');

    await laptop.reload();
    await shows(laptop, 'Result: refunded');
    await reaches(laptop, 'idle');
    assert.deepEqual(await messagesOf(laptop), await messagesOf(phone));
    assert.deepEqual([refunds, runs.length], [[7], 2]);
  });

  it('does not run the handler again when the first device, which still shows it, approves too', async (t) => {
    const { laptop, phone, refunds, runs } = await openApproval(t);
    await press(phone, 'Approve');
    await hasSaved(phone, 'Result: refunded');

    await press(laptop, 'Approve');
    await shows(laptop, 'Result: refunded');
    await reaches(laptop, 'idle');
    assert.deepEqual([refunds, runs.length], [[7], 2]);
  });

  it('stays declined when the first device approves later', async (t) => {
    const { laptop, phone, refunds, runs } = await openApproval(t);
    await press(phone, 'Decline');
    await hasSaved(phone, 'Result: ');

    await press(laptop, 'Approve');
    await shows(laptop, /Result: .*declined/);
    await reaches(laptop, 'idle');
    assert.deepEqual([refunds, runs.length], [[], 2]);
  });
});

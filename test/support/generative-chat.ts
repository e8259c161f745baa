// Pages with generative UI. The browser and the site start on import, and stop after the file's tests.
import assert from 'node:assert/strict';
import { after, type TestContext } from 'node:test';
import type { Page } from 'playwright-core';
import { launchBrowser, openPage } from './page.js';
import { startAgent, startSite } from './servers.js';

export const counter = {
  css: 'output { font-weight: bold }',
  html: '<button>Add</button> <output>0</output>',
  jsFunctions:
    'let n = 0; async function add() { document.querySelector("output").value = await Websandbox.connection.remote.report({ count: ++n }) }',
  jsExpressions: ['document.querySelector("button").onclick = add'],
};

const browser = await launchBrowser();
export const site = await startSite();
after(() => Promise.all([browser.close(), site.close()]));

site.add('/page.css', 'copilot-chat { height: 95vh }');
site.add(
  '/setup.js',
  `window.reports = [];
  const chat = document.querySelector('copilot-chat');
  if (chat.hasAttribute('open-generative-ui')) chat.openGenerativeUI = {
    allowedOrigins: chat.dataset.origins?.split(' '),
    sandboxFunctions: [{
      name: 'report', description: 'Reports to the page', parameters: { type: 'object' },
      handler(args) { reports.push(args); return 'Counted ' + args.count; },
    }],
  };`,
);

let pages = 0;
export async function openChat(
  t: TestContext,
  attributes: string,
  { csp = '', script = '<script type="module" src="/dist/browser/copilot-chat.js"></script>' } = {},
) {
  const html = `<!doctype html><html lang="en"><title>Chat</title><link rel="stylesheet" href="/page.css">
    <copilot-chat thread-id="thread-${++pages}" ${attributes}></copilot-chat>${script}<script type="module" src="/setup.js"></script>`;
  const opened = await openPage(
    browser,
    site.add(`/${pages}.html`, html, csp ? { 'content-security-policy': csp } : {}),
  );
  t.after(opened.close);
  const send = (text: string) =>
    opened.page.evaluate((text) => (document.querySelector('copilot-chat') as any).send(text), text);
  return { ...opened, send };
}

export const guest = (page: Page, index = 0) =>
  page.locator('iframe').nth(index).contentFrame().locator('iframe').contentFrame();
export const reports = (page: Page) => page.evaluate(() => (window as any).reports);
export const reported = (page: Page) =>
  page.waitForFunction(() => (window as any).reports[0]).then((handle) => handle.jsonValue());

export async function useCounter(page: Page, index = 0) {
  await guest(page, index).getByRole('button', { name: 'Add' }).click();
  await guest(page, index).getByText('Counted 1').waitFor();
  assert.deepEqual(await reports(page), [{ count: 1 }]);
}

/** A bare agent that answers the first message with these events, and proxied MCP requests with this resource. */
export async function agentOf(t: TestContext, events: object[], resource?: object) {
  const agent = await startAgent(({ threadId, runId, messages }) => [
    { type: 'RUN_STARTED', threadId, runId },
    ...(messages.length === 1 ? events : []),
    { type: 'RUN_FINISHED', threadId, runId, result: { contents: [resource] } },
  ]);
  t.after(agent.close);
  return `agent-url="${agent.url}"`;
}

export const generation = (script: string, html = '<p>Hi</p>') => [
  {
    type: 'TOOL_CALL_CHUNK',
    toolCallId: 'call',
    toolCallName: 'generateSandboxedUi',
    delta: JSON.stringify({ html, jsFunctions: script }),
  },
];

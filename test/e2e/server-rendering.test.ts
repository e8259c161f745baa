import assert from 'node:assert/strict';
import { after, describe, it, type TestContext } from 'node:test';
import { build } from 'esbuild';
import { holdBack, layoutShifts, painted, recordLayoutShifts } from '../support/layout-shift.js';
import { run } from '../support/package.js';
import { launchBrowser, openPage } from '../support/page.js';
import { projectRoot, startSite } from '../support/servers.js';

const site = await startSite();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), site.close()]));

const STYLES = import.meta.resolve('copilot-chat-element/styles.css').replace(/.*\/dist\//, '/dist/');
const SLOTS = '<h2 slot="header">Desk</h2><p slot="empty">Ask away</p><p slot="footer">Check it</p>';
const chat = (attributes = '') => `<copilot-chat agent-url="/agent" ${attributes}>${SLOTS}</copilot-chat>`;

/** Opens a page whose script has yet to arrive. `start` lets it in, and waits until the chat is drawn. */
async function openWithoutScript(t: TestContext, body: string, script = '/dist/browser/copilot-chat.js') {
  const { page, context, errors, close } = await openPage(browser, 'about:blank');
  t.after(close);
  await recordLayoutShifts(context);
  const release = await holdBack(page, `**${script}`);
  const url = site.add(
    '/page.html',
    `<!doctype html><link rel="stylesheet" href="${STYLES}">
    <script type="module" src="${script}"></script>${body}<p id="below">Below the chat</p>`,
  );
  await page.goto(url, { waitUntil: 'commit' });
  await page.locator('#below').waitFor();
  await painted(page);
  async function start() {
    release();
    await page.locator('copilot-chat:not([data-hydrating]) textarea').waitFor({ state: 'attached' });
    await page.waitForLoadState('networkidle');
  }
  return { page, errors, start };
}

describe('styles.css, before the script has run', () => {
  const PAGES = {
    'in the flow of a page': chat(),
    'in a parent that has a height': `<div style="height: 400px">${chat()}</div>`,
    'in a row, which it does not fill': `<div style="display: flex">${chat()}<p>Beside</p></div>`,
    'with a size and a border from a layer of the page': `<style>
      @layer page { copilot-chat { height: 300px; border: 4px solid } }</style>${chat()}`,
    'with a thread list, whose header loads later': chat('thread-list'),
    'in a provider': `<copilot-provider>${chat()}</copilot-provider>`,
    'as a popup': chat('layout="popup"'),
    'as an open sidebar': chat('layout="sidebar" open'),
    hidden: chat('hidden'),
  };

  for (const [name, body] of Object.entries(PAGES)) {
    it(`holds the place of a chat ${name}`, async (t) => {
      const { page, errors, start } = await openWithoutScript(t, body);
      const before = await page.locator('#below').boundingBox();
      const showsChildren = await page.locator('h2').evaluate((heading) => heading.checkVisibility());
      assert.equal(showsChildren, false);

      await start();
      assert.deepEqual(await page.locator('#below').boundingBox(), before);
      assert.deepEqual(await layoutShifts(page), []);
      assert.deepEqual(errors, []);
    });
  }
});

const APPS = {
  React: {
    app: `
      import { createElement as h, StrictMode } from 'react';
      import { CopilotChat, CopilotKitProvider } from 'copilot-chat-element/react';
      const chat = h(CopilotChat, { threadList: true, className: 'desk' }, h('p', { slot: 'empty' }, 'Ask away'));
      const app = h(StrictMode, null, h(CopilotKitProvider, { agentUrl: '/agent', persist: 'u' }, chat));`,
    render: `import { renderToString } from 'react-dom/server'; console.log(renderToString(app));`,
    hydrate: `import { hydrateRoot } from 'react-dom/client'; hydrateRoot(document.querySelector('#app'), app);`,
  },
  Vue: {
    app: `
      import { createSSRApp, h } from 'vue';
      import { CopilotChat, CopilotKitProvider } from 'copilot-chat-element/vue';
      const chat = () => h(CopilotChat, { threadList: true, class: 'desk' }, () => h('p', { slot: 'empty' }, 'Ask away'));
      const app = createSSRApp(() => h(CopilotKitProvider, { agentUrl: '/agent', persist: 'u' }, chat));`,
    render: `import { renderToString } from 'vue/server-renderer'; console.log(await renderToString(app));`,
    hydrate: `app.mount('#app');`,
  },
};

// These are the frameworks' development builds, because only they warn of an attribute that does not match.
describe('a chat that a server rendered', () => {
  for (const [framework, { app, render, hydrate }] of Object.entries(APPS)) {
    it(`hydrates in ${framework} with no warning and no layout shift`, async (t) => {
      const markup = await run(projectRoot, process.execPath, '--input-type=module', '-e', app + render);
      const { outputFiles } = await build({
        stdin: { contents: app + hydrate, resolveDir: projectRoot },
        define: {
          'process.env.NODE_ENV': '"development"',
          __VUE_OPTIONS_API__: 'false',
          __VUE_PROD_DEVTOOLS__: 'false',
          __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
        },
        conditions: ['module'],
        format: 'esm',
        bundle: true,
        write: false,
      });
      site.add('/app.js', outputFiles[0].text);
      const { page, errors, start } = await openWithoutScript(
        t,
        `<div id="app">${markup.trim()}</div>`,
        '/app.js',
      );
      page.on('console', (message) => /hydrat/i.test(message.text()) && errors.push(message.text()));
      const rendered = await page.locator('copilot-chat').elementHandle();

      await start();
      await page.getByRole('button', { name: 'Conversations' }).waitFor();
      await page.getByText('Ask away').waitFor();
      assert.equal(await rendered!.evaluate((element) => element.isConnected), true);
      assert.deepEqual(await layoutShifts(page), []);
      assert.deepEqual(errors, []);
    });
  }
});

import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { chatPage, messagesOf, press, reaches, say, shows } from '../support/chat-page.js';
import { launchBrowser, openPage } from '../support/page.js';
import { callsTools, quotesResults, startRuntime } from '../support/runtime.js';
import { startSite } from '../support/servers.js';

const [browser, site, runtime] = await Promise.all([
  launchBrowser(),
  startSite(),
  startRuntime({
    fixtures: [
      quotesResults,
      callsTools('pay', ['confirm', { action: 'payment' }]),
      {
        match: { userMessage: 'slow' },
        response: { content: `${'tick '.repeat(40)}finished` },
        chunkSize: 5,
        latency: 50,
      },
    ],
  }),
]);
after(() => Promise.all([browser.close(), site.close(), runtime.close()]));

describe('two tabs on one stored thread', () => {
  async function openTabs(t) {
    const attributes = `runtime-url="${runtime.url}" persist="ada" thread-id="${crypto.randomUUID()}"`;
    const url = site.add('/tabs.html', chatPage(attributes));
    const { page, context, close } = await openPage(browser, url);
    t.after(close);
    const other = await context.newPage();
    await other.goto(url);
    await Promise.all([page, other].map((tab) => reaches(tab, 'idle')));
    runtime.model.clearRequests();
    return [page, other];
  }

  it('close a question in both when one answers, with one follow-up', async (t) => {
    const [first, second] = await openTabs(t);
    await say(first, 'pay');
    await shows(first, 'Allow payment');
    await press(second, 'Allow payment');
    for (const tab of [first, second]) {
      await shows(tab, 'Results: yes to payment');
      await reaches(tab, 'idle');
      assert.equal(await tab.getByText('Allow payment').count(), 0);
    }
    assert.deepEqual(await messagesOf(first), await messagesOf(second));
    assert.equal(runtime.modelRequests().length, 2);
  });

  it('hand a run over when the tab that started it is closed', async (t) => {
    const [first, second] = await openTabs(t);
    await say(first, 'slow');
    await shows(second, /tick/);
    await first.close();
    await shows(second, /finished/);
    await reaches(second, 'idle');
    const contents = (await messagesOf(second)).map(({ content }) => content);
    assert.deepEqual(contents, ['slow', `${'tick '.repeat(40)}finished`]);
    assert.equal(runtime.modelRequests().length, 1);
  });
});

import assert from 'node:assert/strict';
import { after, describe, it, type TestContext } from 'node:test';
import { agentOf, generation, guest, openChat, reported } from '../support/generative-chat.js';
import { listen, startSite } from '../support/servers.js';

const otherSite = await startSite();
after(() => otherSite.close());

const activity = (activityType: string, content: object, messageId = 'activity') => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId,
  activityType,
  content,
});
const mcpApp = [activity('mcp-apps', { resourceUri: 'ui://app', serverHash: 'hash' })];

describe('the sandbox', () => {
  /** A server that nothing should reach unless it is listed. */
  async function startWitness(t: TestContext) {
    const hits: string[] = [];
    const server = await listen((request, response) => {
      hits.push(request.url!);
      response.writeHead(200, { 'access-control-allow-origin': '*' }).end();
    });
    t.after(server.close);
    return { url: server.url, hits };
  }

  const tryRequests = (url: string) => `
    const load = (tag, properties) => new Promise((done) =>
      document.body.append(Object.assign(document.createElement(tag), { onload: done, onerror: done }, properties)));
    const requests = Promise.allSettled([
      fetch('${url}/fetch'),
      load('img', { src: '${url}/image' }),
      load('script', { src: '${url}/script' }),
      load('link', { rel: 'stylesheet', href: '${url}/style' }),
      load('video', { src: '${url}/video' }),
      new FontFace('x', 'url(${url}/font)').load(),
    ]);`;
  const REQUESTS = ['/fetch', '/font', '/image', '/script', '/style', '/video'];

  for (const [name, attribute] of [
    ['by default', ''],
    ['served from the page’s origin', 'sandbox-url="/dist/browser/sandbox.html"'],
    ['served from another origin', `sandbox-url="${otherSite.url}/dist/browser/sandbox.html"`],
  ]) {
    it(`keeps generated code from the page, the network and new windows, ${name}`, async (t) => {
      const { url, hits } = await startWitness(t);
      const script = `${tryRequests(url)}
        const attempt = async (action) => { try { return String(await action()); } catch { return 'refused'; } };
        onclick = async () => {
          const attempts = await Promise.all([
            () => top.document.title, () => parent.document.title, () => localStorage.secret, () => document.cookie,
            () => indexedDB.open('x'), () => top.location = '${url}/top', () => parent.location = '${url}/parent',
            () => Websandbox.connection.remote.send({}), () => open('${url}/window').location,
            () => new Promise((open, fail) => Object.assign(new WebSocket('${url.replace('http', 'ws')}'), { onopen: open, onerror: fail })),
          ].map(attempt));
          navigator.sendBeacon('${url}/beacon');
          await requests;
          await Websandbox.connection.remote.report({ attempts });
          location = '${url}/self';
        };`;
      const html = `<a href="${url}/link" target="_blank">Go</a>`;
      const { page, context, send } = await openChat(
        t,
        `${await agentOf(t, generation(script, html))} open-generative-ui ${attribute}`,
      );
      const address = page.url();
      await page.evaluate(() => void (document.cookie = localStorage.secret = 'secret=1'));
      await send('Go');
      await guest(page).getByText('Go').click();
      assert.deepEqual(await reported(page), { attempts: Array(10).fill('refused') });
      await page.getByRole('status').getByText('tried to leave').waitFor();
      assert.deepEqual(hits, []);
      assert.deepEqual(
        context.pages().map((each) => each.url()),
        [address],
      );
    });
  }

  it('lets generated code reach an allowed origin, but still not navigate there', async (t) => {
    const { url, hits } = await startWitness(t);
    const events = generation(`${tryRequests(url)} requests.then(() => location = '${url}/self')`);
    const { page, send } = await openChat(
      t,
      `${await agentOf(t, events)} open-generative-ui data-origins="${url}"`,
    );
    await send('Go');
    await page.getByRole('status').getByText('tried to leave').waitFor();
    assert.deepEqual([...new Set(hits)].sort(), REQUESTS);
  });

  it('gives an app just the origins that it declares', async (t) => {
    const { url, hits } = await startWitness(t);
    const cases: [object | undefined, string[]][] = [
      [undefined, []],
      [{ connectDomains: [`x; frame-src ${url}`], resourceDomains: [`x ${url}`] }, []],
      [{ connectDomains: [url] }, ['/fetch']],
      [{ resourceDomains: [url] }, REQUESTS.slice(1)],
    ];
    for (const [csp, expected] of cases) {
      const text = `<body><script>${tryRequests(url)} requests.then(() => location = '${url}/self')</script>`;
      const { page, send } = await openChat(
        t,
        `${await agentOf(t, mcpApp, { text, _meta: { ui: { csp } } })} mcp-apps`,
      );
      await send('Go');
      await page.getByRole('status').getByText('tried to leave').waitFor();
      assert.deepEqual([...new Set(hits.splice(0))].sort(), expected);
    }
  });

  it('gives up on an app that never initializes, and on a sandbox that is not there', async (t) => {
    for (const [attribute, message] of [
      ['', /It did not start/],
      ['sandbox-url="/missing.html"', /missing.html did not start/],
    ] as const) {
      const { page, send } = await openChat(
        t,
        `${await agentOf(t, mcpApp, { text: '<p>Silent</p>' })} mcp-apps ${attribute}`,
      );
      await page.clock.install();
      await send('Go');
      const note = page.getByRole('status').getByText(message);
      await page.locator('iframe').waitFor({ state: 'attached' });
      while (!(await note.isVisible())) await page.clock.fastForward(1000);
      assert.equal(await page.locator('.note[aria-busy=true]').count(), 0);
    }
  });
});

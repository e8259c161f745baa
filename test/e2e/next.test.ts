// All tests of the Next.js example are run from this file, so that they share one build.
import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { messagesOf, press, reaches, say, shows } from '../support/chat-page.js';
import { launchBrowser } from '../support/page.js';
import { startModel } from '../support/runtime.js';
import { type App, buildApp, createDatabase, saved, signIn, startApp } from './next/app.js';
import { END_OF_REPORT, pageSuite } from './next/page-suite.js';
import { routesSuite } from './next/routes-suite.js';

const serverUrl = process.env.TEST_DATABASE_URL;
const skip = !serverUrl && 'TEST_DATABASE_URL names no PostgreSQL server; .ci/run starts one';
const timeout = 600_000;

const build = await buildApp();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), build.remove()]));

describe('the Next.js example on PGlite', { timeout }, () => {
  let app: App;
  before(async () => {
    app = await startApp(build);
  });
  after(() => app.close());

  describe('its page', () => pageSuite(browser, () => app));
  describe('its routes', () => routesSuite(browser, () => app));
});

describe('the Next.js example with OPENAI_API_KEY', { timeout }, () => {
  it('asks that model, and runs the tool that it calls', async (t) => {
    const call = { name: 'queryMetric', arguments: '{"metric":"orders","by":"region"}' };
    const model = await startModel([
      {
        match: { predicate: ({ messages }) => messages.at(-1)!.role === 'tool' },
        response: { content: 'West leads.' },
      },
      { match: { userMessage: 'Who leads?' }, response: { toolCalls: [call] } },
    ]);
    t.after(() => model.stop());
    const app = await startApp(build, { OPENAI_API_KEY: 'test', OPENAI_BASE_URL: `${model.url}/v1` });
    t.after(app.close);
    const { page, close } = await signIn(browser, app, 'Ada');
    t.after(close);

    await say(page, 'Who leads?');
    await shows(page, 'West leads.');
    assert.match(JSON.stringify(model.getLastRequest()!.body), /North/);
  });
});

describe('the Next.js example on a PostgreSQL server', { skip, timeout }, () => {
  let database: Awaited<ReturnType<typeof createDatabase>>;
  let first: App;
  let second: App;
  before(async () => {
    database = await createDatabase(build, serverUrl!);
    const start = () => startApp(build, { DATABASE_URL: database.url });
    [first, second] = await Promise.all([start(), start()]);
  });
  after(async () => {
    await Promise.all([first.close(), second.close()]);
    await database.drop();
  });

  describe('its routes', () => routesSuite(browser, () => first));

  // A cookie does not tell ports apart, so the one session reaches both instances, as behind a load balancer.
  it('goes on with a thread, and answers its approval, through another instance', async (t) => {
    const ada = await signIn(browser, first, 'Ada');
    const { page } = ada;
    t.after(ada.close);
    await press(page, 'Alert me if orders drop');
    await reaches(page, 'waiting');
    await saved(ada, 'tool_approval');

    await page.goto(page.url().replace(first.url, second.url));
    await press(page, 'Approve');
    await shows(page, 'The alert is on your dashboard.');
    await saved(ada, 'on your dashboard.');

    await page.goto(page.url().replace(second.url, first.url));
    await shows(page, 'The alert is on your dashboard.');
    await page.getByRole('list', { name: 'Your alerts' }).getByText('Orders below 2,000').waitFor();
    assert.deepEqual(ada.errors, []);
  });

  it('resumes through another instance a reply that the page left', async (t) => {
    const ada = await signIn(browser, first, 'Ada');
    const { page } = ada;
    t.after(ada.close);
    const answered = page.waitForResponse('**/api/chat');
    await press(page, 'Are refunds going down?');
    await Promise.all([answered, saved(ada, 'going down')]);

    const resumed = page.waitForResponse(`${second.url}/api/chat/*/stream`);
    await page.goto(page.url().replace(first.url, second.url));
    assert.equal((await resumed).status(), 200);
    await shows(page, END_OF_REPORT);
    await reaches(page, 'idle');
    const reports = (await messagesOf(page)).filter(({ content }) => content?.includes('Refund rate went'));
    assert.equal(reports.length, 1);
  });
});

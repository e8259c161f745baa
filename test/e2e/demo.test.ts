import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { after, describe, it, type TestContext } from 'node:test';
import type { ChatCompletionRequest } from '@copilotkit/aimock';
import type { Page } from 'playwright-core';
import { press, reaches, say, shows } from '../support/chat-page.js';
import { startDemo } from '../support/demo.js';
import { launchBrowser, openPage } from '../support/page.js';
import { startModel } from '../support/runtime.js';
import { listen } from '../support/servers.js';

const KEY = 'sk-demo-test-key';
const PLANNER = '/demo/trip-planner/';

/** A model that takes the planner's three steps, one for each tool result that it has seen. */
function nextStep({ messages }: ChatCompletionRequest) {
  const steps = Object.entries({
    searchFlights: { from: 'London', to: 'Porto', day: 'Friday' },
    planDays: {
      city: 'Porto',
      days: [{ day: 'Friday', theme: 'River', stops: [{ time: '12:00', what: 'Ribeira' }] }],
    },
    bookFlight: { flight: 'SW 214', route: 'London to Porto', departs: 'Friday 07:10', price: 104 },
  });
  const step = steps[messages.filter(({ role }) => role === 'tool').length];
  return step
    ? { toolCalls: [{ name: step[0], arguments: JSON.stringify(step[1]) }] }
    : { content: `Your answer: ${messages.at(-1)!.content}` };
}

const browser = await launchBrowser();
const model = await startModel([{ match: { userMessage: 'Porto' }, response: nextStep }]);
const [scripted, live] = await Promise.all([
  startDemo(),
  startDemo({ OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_MODEL: 'local-model' }),
]);
after(() => Promise.all([browser.close(), scripted.close(), live.close(), model.stop()]));

async function open(t: TestContext, url: string) {
  const opened = await openPage(browser, url);
  t.after(opened.close);
  return opened;
}

async function plansTrip(page: Page, city: string) {
  await say(page, `Plan a weekend in ${city}`);
  await reaches(page, 'waiting');
  assert.equal(await page.locator('.flights li strong').count(), 3);
  assert.match(await page.locator('#trip h2').innerText(), new RegExp(city));
  assert.equal(await page.locator('.ticket').count(), 0);
}

describe('the trip planner with no key', () => {
  it('says that it is scripted, and goes from a search to a booking', async (t) => {
    const { page, errors, blocked } = await open(t, scripted.url + PLANNER);
    await shows(page, 'A scripted agent answers');
    await plansTrip(page, 'Lisbon');
    await shows(page, '3 tool calls');
    await press(page, 'Approve');
    await shows(page, 'Enjoy Lisbon');
    await reaches(page, 'idle');
    assert.match(await page.locator('.ticket').innerText(), /London to Lisbon/);

    // Another reply begins after the booking, so it neither asks nor books again.
    await press(page, 'Regenerate');
    await shows(page, '2 / 2');
    await shows(page, 'Enjoy Lisbon');
    await reaches(page, 'idle');
    assert.equal(await page.locator('.ticket').count(), 1);

    // The itinerary goes back and forth with the branch, and the ticket stays.
    const chat = page.locator('copilot-chat');
    await chat.evaluate((element: any) => element.edit(element.turns[0].id, 'Copenhagen instead'));
    await page.locator('#trip h2', { hasText: 'Copenhagen' }).waitFor();
    await chat.evaluate((element: any) => element.selectBranch(element.turns[0].id, 0));
    await page.locator('#trip h2', { hasText: 'Lisbon' }).waitFor();
    assert.match(await page.locator('.ticket').innerText(), /London to Lisbon/);
    assert.deepEqual([...errors, ...blocked], []);
  });

  it('books nothing that was declined', async (t) => {
    const { page } = await open(t, scripted.url + PLANNER);
    await plansTrip(page, 'Copenhagen');
    await press(page, 'Decline');
    await shows(page, 'Nothing is booked');
    assert.equal(await page.locator('.ticket').count(), 0);
  });
});

describe('the trip planner with a key', () => {
  it('talks to the model at OPENAI_BASE_URL, and never receives the key', async (t) => {
    const { page, errors, blocked } = await open(t, 'about:blank');
    const received: Promise<string>[] = [];
    page.on('requestfinished', (request) => {
      if (request.resourceType() !== 'fetch') received.push(request.response().then((each) => each!.text()));
    });
    // The browser keeps no copy of a stream, so these are read on their way in.
    await page.route('**/api/**', async (route) => {
      const response = await route.fetch();
      received.push(response.text().then((body) => JSON.stringify(response.headers()) + body));
      await route.fulfill({ response });
    });
    await page.goto(live.url + PLANNER);
    await shows(page, 'local-model answers');
    await plansTrip(page, 'Porto');
    await press(page, 'Approve');
    await shows(page, 'Your answer: Booked');

    model.nextRequestError(401, { message: `No such key: ${KEY}` });
    await say(page, 'And back again');
    await shows(page, 'No such key');

    assert.equal((model.getRequests()[0]!.body as ChatCompletionRequest).model, 'local-model');
    const everything = (await Promise.all(received)).join();
    assert.ok(everything.includes('No such key') && !everything.includes(KEY));
    assert.deepEqual([...errors, ...blocked], []);
  });

  const endpoint = `${live.url}/api/copilotkit/agent/default/run`;
  const body = JSON.stringify({
    threadId: 'thread',
    runId: 'run',
    messages: [{ id: 'message', role: 'user', content: 'Porto' }],
    tools: [],
    context: [],
  });

  async function statusWith(headers: Record<string, string>) {
    const sent = request(endpoint, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
    });
    const [response] = await once(sent.end(body), 'response');
    await once(response.resume(), 'end');
    return response.statusCode;
  }

  it('refuses requests that name another origin or host', async () => {
    const { port } = new URL(live.url);
    model.clearRequests();
    assert.equal(await statusWith({ origin: 'http://127.0.0.1:1' }), 403);
    assert.equal(await statusWith({ origin: 'null' }), 403);
    assert.equal(await statusWith({ 'sec-fetch-site': 'same-site' }), 403);
    assert.equal(
      await statusWith({ host: `other.localhost:${port}`, origin: `http://other.localhost:${port}` }),
      403,
    );
    assert.equal(model.getRequests().length, 0);
    assert.equal(await statusWith({ origin: live.url }), 200);
  });

  it('spends nothing on a request from a page on another port', async (t) => {
    const other = await listen((_request, response) => response.end('Another app'));
    t.after(other.close);
    const { page } = await open(t, other.url);
    model.clearRequests();
    const [response] = await Promise.all([
      page.waitForResponse(endpoint),
      page.evaluate(
        ([url, body]) => void fetch(url!, { method: 'POST', mode: 'no-cors', body }),
        [endpoint, body],
      ),
    ]);
    assert.equal(response.status(), 403);
    assert.equal(model.getRequests().length, 0);
  });
});

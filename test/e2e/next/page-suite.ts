// The example's page, used the way a person would.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { messagesOf, press, reaches, say, shows } from '../../support/chat-page.js';
import { holdBack, layoutShifts, painted, recordLayoutShifts } from '../../support/layout-shift.js';
import { type App, eventually, greets, saved, type Session, signIn } from './app.js';

export const END_OF_REPORT = /Of the regions, \w+ is highest, with .+ for the year\./;

export function pageSuite(browser: Browser, app: () => App) {
  let ada: Session;
  beforeEach(async () => {
    ada = await signIn(browser, app(), 'Ada');
  });
  afterEach(async () => {
    await ada.close();
    assert.deepEqual([...ada.errors, ...ada.blocked], []);
  });

  for (const width of [1280, 360]) {
    it(`loads with no layout shift and no hydration error, ${width} px wide`, async () => {
      await recordLayoutShifts(ada.context);
      const page = await ada.context.newPage();
      await page.setViewportSize({ width, height: 720 });
      const release = await holdBack(page, /_next\/.*\.js/);
      await page.goto(app().url, { waitUntil: 'commit' });
      await page.locator('copilot-chat').waitFor();
      await painted(page);
      const before = await page.locator('copilot-chat').boundingBox();

      release();
      await page.getByRole('button', { name: 'Conversations' }).waitFor();
      await page.waitForLoadState('networkidle');
      await greets(page, 'Ada');
      assert.deepEqual(await page.locator('copilot-chat').boundingBox(), before);
      assert.deepEqual(await layoutShifts(page), []);
    });
  }

  it('answers a slash command with grouped work, a chart and a citation, which outlive a reload', async () => {
    const { page } = ada;
    await page.getByRole('textbox').pressSequentially('/rev');
    await page.getByRole('option', { name: '/revenue' }).waitFor();
    await page.keyboard.press('Enter');
    await shows(page, END_OF_REPORT);
    await saved(ada, 'for the year.');
    await page.reload();

    await page.locator('.chart', { hasText: 'Revenue by month' }).waitFor();
    assert.equal(await page.locator('.chart .bar').count(), 12);
    assert.equal(await page.getByRole('link', { name: 'Revenue' }).getAttribute('href'), '/metrics#revenue');
    const card = page.locator('[part=card]', { hasText: 'Revenue by region' });
    assert.equal(await card.isVisible(), false);
    await page.getByText('2 tool calls').click();
    await card.waitFor();
  });

  it('creates an alert only once it is approved, also after a reload', async () => {
    const { page } = ada;
    const alerts = page.getByRole('list', { name: 'Your alerts' });
    await press(page, 'Alert me if orders drop');
    await press(page, 'Decline');
    await shows(page, 'I have not created the alert.');

    await say(page, 'Alert me about refunds');
    await reaches(page, 'waiting');
    await saved(ada, 'refundRate');
    await page.reload();
    await alerts.getByText('None yet').waitFor();
    await press(page, 'Approve');
    await shows(page, 'The alert is on your dashboard.');
    await alerts.getByText('Refund rate above 5.0%').waitFor();
    assert.equal(await alerts.getByRole('listitem').count(), 1);
  });

  it('stays on the page when a message is sent offline, and answers it after Retry', async () => {
    const { page, context, errors } = ada;
    await page.waitForURL(/thread=/);
    const chat = await page.locator('copilot-chat').elementHandle();
    await context.setOffline(true);
    await say(page, 'Revenue, please');
    await page.getByRole('button', { name: 'Retry' }).waitFor();
    await context.setOffline(false);
    await press(page, 'Retry');
    await shows(page, END_OF_REPORT);
    await saved(ada, 'for the year.');
    assert.ok(await chat!.evaluate((element) => element.isConnected));
    const unexpected = errors.splice(0).filter((error) => !error.includes('ERR_INTERNET_DISCONNECTED'));
    assert.deepEqual(unexpected, []);
  });

  it('leaves the conversation when another tab signs out', async () => {
    const other = await ada.context.newPage();
    await other.goto(app().url);
    await press(other, 'Sign out');
    await ada.page.getByRole('heading', { name: 'Sign in' }).waitFor();
  });

  it('describes each of several files', async () => {
    const { page } = ada;
    await page.locator('input[type=file]').setInputFiles([
      { name: 'short.csv', mimeType: 'text/csv', buffer: Buffer.from('month\r\nJan\r\n') },
      { name: 'blank.csv', mimeType: 'text/csv', buffer: Buffer.from('') },
    ]);
    await say(page, 'Two files');
    await shows(page, 'Your file has 1 row below');
    await shows(page, '"blank.csv" is empty.');
  });

  it('uploads a file, and sends its URL in place of its content', async () => {
    const { page } = ada;
    const buffer = Buffer.from('month,target\nJan,100\nFeb,120\n');
    await page.locator('input[type=file]').setInputFiles({ name: 'plan.csv', mimeType: 'text/csv', buffer });
    await shows(page, 'plan.csv');
    await say(page, 'Here is the plan');
    await shows(page, 'Your file has 2 rows');
    assert.match(JSON.stringify(await messagesOf(page)), /\/api\/files\/[\w-]{36}/);
  });

  it('shows an uploaded image from the file route, after a reload too', async () => {
    const { page } = ada;
    const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 40 } });
    await page.locator('input[type=file]').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
    await page.locator('copilot-chat img').waitFor();
    await say(page, 'Our logo');
    await saved(ada, 'look at it.');
    await page.reload();
    const image = page.locator('copilot-chat img[src*="/api/files/"]');
    await image.evaluate((element: HTMLImageElement) => element.decode());
  });

  it('finds a thread by search and opens it, and shows the next user none of it', async () => {
    const { page } = ada;
    await say(page, 'Notes on Zanzibar');
    await saved(ada, 'CSV file.');
    const address = page.url();
    await page.goto(app().url);
    await press(page, 'Conversations');
    await page.getByLabel('Search conversations').fill('zanzi');
    await press(page, 'Notes on Zanzibar');
    await shows(page, 'I follow a script.');
    await page.waitForURL(address);

    await press(page, 'Sign out');
    await page.getByRole('button', { name: 'Ben' }).click();
    await greets(page, 'Ben');
    await page.goto(address);
    await press(page, 'Conversations');
    await shows(page, 'No conversations yet.');
    assert.deepEqual(await messagesOf(page), []);
  });

  it('restores the thread and the draft of a server-rendered chat that has only `persist`', async () => {
    const { page } = ada;
    await page.goto(`${app().url}/persist`);
    await say(page, 'Remember me');
    await shows(page, 'CSV file.');
    await reaches(page, 'idle');
    const threadId = () => page.evaluate(() => document.querySelector<any>('copilot-chat').threadId);
    const before = await threadId();
    await page.getByRole('textbox').fill('Half a thought');
    await eventually(() => ada.context.storageState({ indexedDB: true }), 'Half a thought');

    await page.reload();
    await shows(page, 'Remember me');
    await page.waitForFunction(
      () => document.querySelector<any>('copilot-chat').draft.text === 'Half a thought',
    );
    assert.equal(await threadId(), before);
  });
}

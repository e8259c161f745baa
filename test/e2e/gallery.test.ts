import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { startDemo } from '../support/demo.js';
import { isAccessible, press, preview, reaches, say, shows, startGallery } from '../support/gallery.js';

const { open } = await startGallery();

describe('the gallery', () => {
  it('opens on the example app under npm start, and plays a story there', async (t) => {
    const demo = await startDemo();
    t.after(demo.close);
    const { page, isClean } = await open(t, '/', {}, demo.url);
    await preview(page).getByRole('button', { name: 'Plan a weekend in Lisbon' }).click();
    await preview(page).getByRole('button', { name: 'Approve' }).click();
    await preview(page).locator('.ticket').waitFor();
    await press(page, 'Inspect');
    await press(page, 'Log');
    await page.locator('.log .request').first().waitFor();
    await isAccessible(page);

    await page.locator('nav summary', { hasText: 'Generative UI' }).click();
    await page.getByRole('link', { name: 'A2UI', exact: true }).click();
    await reaches(page, 'your-turn');
    await shows(page, 'Airport transfer');
    isClean();
  });

  it('holds a card in each state, forwards and backwards, and links to it', async (t) => {
    const { page, isClean } = await open(t, '#/template-card?at=0');
    await press(page, 'Go to the end');
    await shows(page, '19 °C');
    const slider = page.getByRole('slider');
    await slider.fill('10');
    await shows(page, 'Choosing a place');
    await preview(page).locator('.card').getByText('Ponta D', { exact: true }).waitFor();
    await press(page, 'Step forward');
    await shows(page, 'Ponta Delgada,');
    await slider.fill('13');
    await shows(page, 'Reading the forecast');
    await slider.press('ArrowRight');
    await shows(page, '19 °C');
    await press(page, 'Step back');
    await shows(page, 'Reading the forecast');

    await page.reload();
    await reaches(page, 'paused');
    await shows(page, 'Reading the forecast');
    isClean();
  });

  it('lets the viewer answer in their own way, and returns to the script', async (t) => {
    const { page, isClean } = await open(t, '#/approval');
    await reaches(page, 'your-turn');
    await preview(page).getByRole('button', { name: 'Decline' }).click();
    await shows(page, 'I have booked nothing');
    await reaches(page, 'ended');
    await say(page, 'Anything else?');
    await shows(page, 'script ends here');
    await press(page, 'Go to the start');
    await page.getByText('Nothing has happened yet').waitFor();
    await press(page, 'Go to the end');
    await shows(page, 'PT-4821');
    isClean();
  });

  it('applies the controls, also to a replay', async (t) => {
    const { page } = await open(t, '#/reasoning?at=5');
    await shows(page, '15:09');
    for (const name of ['Controls', 'Dark theme', 'Right to left', '360 pixels wide'])
      await press(page, name);
    await page.getByRole('switch', { name: 'thread-list' }).check();
    await isAccessible(page);
    await press(page, 'Go to the start');
    await page.getByText('Nothing has happened yet').waitFor();
    const seen = await preview(page)
      .locator('copilot-chat[thread-list]')
      .evaluate((chat) => [getComputedStyle(chat).colorScheme, getComputedStyle(chat).direction, innerWidth]);
    assert.deepEqual(seen, ['dark', 'rtl', 360]);
    await press(page, 'Source');
    await page.locator('.code span').first().waitFor();
    await isAccessible(page);
  });

  it('copies the source, and opens a request in the log', async (t) => {
    const { page } = await open(t, '#/wildcard?at=3', { permissions: ['clipboard-read', 'clipboard-write'] });
    await shows(page, 'Find me a hotel');
    await press(page, 'Copy');
    await page.getByText('Copied').waitFor();
    assert.equal(
      await page.evaluate(() => navigator.clipboard.readText()),
      await page.locator('.code').textContent(),
    );
    await press(page, 'Log');
    await page.locator('.log .request summary').click();
    await page.locator('.log .request pre', { hasText: '"content": "Find me a hotel in Porto"' }).waitFor();
    await isAccessible(page);
  });

  it('leads from the count of problems to the warnings', async (t) => {
    const { page } = await open(t, '#/repaired-stream?at=999');
    await reaches(page, 'ended');
    await page.getByRole('button', { name: /\d problems/ }).click();
    await page.locator('.log .warning').first().waitFor();
    await page.locator('.log .wire').first().waitFor({ state: 'detached' });
    await isAccessible(page);
  });

  it('fits a phone, with its stories in a menu that can be searched', async (t) => {
    const { page, isClean } = await open(t, '#/markdown', { viewport: { width: 320, height: 640 } });
    await press(page, 'Stories');
    await page.getByRole('searchbox').fill('wildcard');
    await page.getByRole('link', { name: 'Approval', exact: true }).waitFor({ state: 'detached' });
    await page.getByRole('link', { name: 'Wildcard' }).click();
    await shows(page, 'Casa da Ribeira');
    await reaches(page, 'ended');
    assert.equal(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth), 0);
    await isAccessible(page);
    isClean();
  });
});

describe('the navigation', () => {
  it('keeps one group open, and fits a laptop’s screen whichever that is', async (t) => {
    const { page } = await open(t, '#/approval', { viewport: { width: 1366, height: 768 } });
    await page.getByRole('link', { name: 'Approval', exact: true }).waitFor();
    for (const group of await page.locator('nav summary').all()) {
      await group.click();
      assert.ok((await page.locator('nav details[open]').count()) <= 1);
      const overflow = await page.locator('nav').evaluate((nav) => nav.scrollHeight - nav.clientHeight);
      assert.equal(overflow, 0, `“${await group.innerText()}” is too long. Split it.`);
    }
  });

  it('says that a link names no story', async (t) => {
    const { page, isClean } = await open(t, '#/aproval?at=3');
    await page.getByText('no story called “aproval”').waitFor();
    assert.equal(await page.locator('iframe').count(), 0);
    await isAccessible(page);
    isClean();
  });
});

describe('the Controls panel', () => {
  const features = {
    a2ui: ['a2ui', 'a2ui'],
    'open-generative-ui': ['open-generative-ui', 'openGenerativeUI'],
    'mcp-app': ['mcp-apps', 'mcpApps'],
  };
  for (const [id, [attribute, property]] of Object.entries(features)) {
    it(`shows and keeps the true value of ${attribute}`, async (t) => {
      const { page } = await open(t, `#/${id}?at=2`);
      const value = () =>
        preview(page)
          .locator('copilot-chat')
          .evaluate((chat, name) => JSON.stringify(chat[name]), property);
      const control = page.getByRole('switch', { name: attribute });
      await page.getByText('RUN_STARTED').waitFor();
      await press(page, 'Controls');
      const original = await value();
      assert.equal(await control.isChecked(), true);

      await control.uncheck();
      assert.equal(await value(), 'false');
      await press(page, 'Go to the start');
      await page.getByText('Nothing has happened yet').waitFor();
      assert.equal(await value(), 'false');
      assert.equal(await control.isChecked(), false);

      await control.check();
      assert.equal(await value(), original);
    });
  }
});

describe('the preview', () => {
  it('fits two chats side by side on a laptop', async (t) => {
    const { page } = await open(t, '#/agent-scoped?at=999', { viewport: { width: 1366, height: 768 } });
    await shows(page, 'Room: Fjord House');
    assert.equal(
      await preview(page)
        .locator('html')
        .evaluate((root) => root.scrollWidth - innerWidth),
      0,
    );
  });

  it('is as wide as its button says, in any window', async (t) => {
    const { page } = await open(t, '#/reasoning?at=5');
    await shows(page, '15:09');
    await press(page, '600 pixels wide');
    for (const width of [1280, 1200, 820]) {
      await page.setViewportSize({ width, height: 800 });
      assert.equal((await page.locator('.preview iframe').boundingBox()).width, 600, `at ${width}`);
    }
  });

  it('stays with the story after an invalid submit', async (t) => {
    const { page } = await open(t, '#/form');
    await reaches(page, 'your-turn');
    await preview(page).getByRole('button', { name: 'Reserve' }).click();
    await press(page, 'Play');
    await shows(page, 'Reserved for Ada');
  });

  it('follows a viewer who answers one of several questions', async (t) => {
    const { page } = await open(t, '#/parallel-approvals');
    await reaches(page, 'your-turn');
    await preview(page).getByRole('button', { name: 'Skip' }).first().click();
    await page.getByText('You took over').waitFor();
    await preview(page).getByRole('button', { name: 'Skip' }).click();
    await shows(page, 'added 0 of the 2');
  });
});

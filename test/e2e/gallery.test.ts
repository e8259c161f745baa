import assert from 'node:assert/strict';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, describe, it, type TestContext } from 'node:test';
import axe from 'axe-core';
import type { Frame, Page } from 'playwright-core';
import { build } from 'vite';
import { startDemo } from '../support/demo.js';
import { launchBrowser, openPage } from '../support/page.js';
import { projectRoot, startAgent, startSite, textRun } from '../support/servers.js';

/** What each story shows at its end. Text after `sandbox:` is inside generated UI. */
const ENDINGS = {
  'template-card': ['19 °C', 'crater lakes'],
  'element-card': ['Dinner in Pontochō', '11 km'],
  'markup-card': ['TP 1943: on time, gate 14'],
  'node-card': ['€640 of €900 spent', '€260 is ¥42,900'],
  component: ['€420', 'the place to save'],
  activity: ['3 of 3 done', 'through Doha'],
  'built-in-card': ['searchTrains', 'getFares', 'three fast trains'],
  wildcard: ['✓ searchHotels', '✓ readReviews', 'Casa da Ribeira'],
  'agent-scoped': ['LIS → OSL', 'Room: Fjord House'],
  'browser-tool': ['✓ Saved Cabo da Roca', 'now has 3 places'],
  controller: ['Under €80', 'only hotels under'],
  approval: ['Approved', 'PT-4821'],
  'parallel-approvals': ['Skipped', 'added 1 of the 2'],
  form: ['Reserved for Ada: a table for 2'],
  interrupt: ['Sent to ada@example.com'],
  'interrupt-renderer': ['by the window'],
  markdown: ['Sunset ferry', 'const budget', 'photos.example'],
  reasoning: ['Reasoning', 'over an hour to spare'],
  state: ['Walking boots', 'added two things'],
  suggestions: ['Seville'],
  attachments: ['booking.txt', 'one document part'],
  threads: ['Ideas for Lisbon', 'Packing for Bergen'],
  persistence: ['Held', 'yours until tomorrow'],
  'long-thread': ['Day 1000 is in', 'There are 2,000 messages'],
  'failed-tool': ['Only 3 bicycles are left', '3 bicycles reserved'],
  cancelled: ['Search cancelled', 'Lisbon it is'],
  'failed-run': ['in time for breakfast'],
  'repaired-stream': ['to Cacilhas', 'One leaves every 20 minutes', 'Until 01:20'],
  a2ui: ['Airport transfer', 'a sign that says “Ada”'],
  'open-generative-ui': ['sandbox:4 × €46.00', 'Drag the slider'],
  'mcp-app': ['sandbox:Tram 28 in 6 min'],
  popup: ['free to cancel'],
  sidebar: ['keep your bags'],
  theme: ['The sommelier', 'salt and the smoke'],
  'right-to-left': ['قصر الباهية'],
};
const viewport = { width: 1400, height: 900 };
const OWN = ['your-agent', 'your-recording'];
const EXAMPLES = ['react', 'vue', 'angular'];

// The static build, served from a folder of a site.
const folder = await mkdtemp(join(tmpdir(), 'gallery-'));
const configFile = join(projectRoot, 'demo/vite.config.ts');
await build({ configFile, logLevel: 'error', build: { outDir: join(folder, 'gallery') } });
const [browser, site] = await Promise.all([launchBrowser(), startSite(folder)]);
after(() => Promise.all([browser.close(), site.close(), rm(folder, { recursive: true })]));

/** Opens the gallery. `isClean` asserts that it logged no error, and asked nothing of another machine. */
async function open(t: TestContext, route: string, options = {}, base = `${site.url}/gallery/`) {
  const { page, errors, blocked, close } = await openPage(browser, base + route, { viewport, ...options });
  t.after(close);
  return { page, isClean: () => assert.deepEqual([...errors, ...blocked], []) };
}

const stage = (page: Page) => page.frameLocator('.stage iframe');
const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const shows = (page: Page, text: string) =>
  stage(page).getByText(text).filter({ visible: true }).first().waitFor();
const reaches = (page: Page, state: string) => page.locator(`.transport[data-state=${state}]`).waitFor();
const recordings = join(projectRoot, 'test/fixtures/recordings');
const recording = (name: string) => readFile(join(recordings, `${name}.sse`), 'utf8');

async function say(page: Page, text: string) {
  await stage(page).getByRole('textbox').fill(text);
  await stage(page).getByRole('textbox').press('Enter');
}

async function violationsIn(frame: Frame, context: object, rules = {}) {
  if (!(await frame.evaluate(() => 'axe' in window))) await frame.evaluate(axe.source);
  return frame.evaluate(
    async ([context, rules]) => {
      const { violations } = await window.axe.run(context, {
        iframes: false,
        rules,
        resultTypes: ['violations'],
      });
      return violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    },
    [context, rules],
  );
}

async function isAccessible(page: Page, context = { exclude: [] }) {
  assert.deepEqual(await violationsIn(page.mainFrame(), context), []);
  // A story's frame is a part of the gallery's page, which has the top heading.
  const rules = { 'page-has-heading-one': { enabled: false } };
  for (const frame of page.mainFrame().childFrames()) {
    assert.deepEqual(await violationsIn(frame, { exclude: [] }, rules), []);
  }
}

describe('every story', () => {
  it('is in this test', async (t) => {
    const { page } = await open(t, '');
    await page.locator('nav a').first().waitFor();
    const links = await page.locator('nav a').evaluateAll((all) => all.map((link) => link.hash.slice(2)));
    assert.deepEqual(links, ['trip-planner', ...OWN, ...Object.keys(ENDINGS), ...EXAMPLES]);
  });

  // One page visits them all, as a reader would, so each must also clean up after the last.
  let gallery: Awaited<ReturnType<typeof openPage>>;
  before(
    async () => void (gallery = await openPage(browser, `${site.url}/gallery/#/your-agent`, { viewport })),
  );
  after(() => gallery.close());

  Object.entries(ENDINGS).forEach(([id, texts], index) => {
    it(`${id} plays to its end beside its source`, async () => {
      const { page, errors, blocked } = gallery;
      await page.emulateMedia({ colorScheme: index % 2 ? 'dark' : 'light' });
      await page.goto(`${site.url}/gallery/#/${id}?at=0`);
      await page.getByText('Nothing has happened yet').waitFor();
      await press(page, 'Source');
      await page.getByLabel('Speed').selectOption('10');
      await press(page, 'Play');
      await reaches(page, 'ended');
      for (const text of texts) {
        const sandbox = stage(page).frameLocator('iframe').frameLocator('iframe');
        await (text.startsWith('sandbox:') ? sandbox.getByText(text.slice(8)).waitFor() : shows(page, text));
      }
      const source = await readFile(join(projectRoot, `demo/gallery/stories/${id}.ts`), 'utf8');
      assert.equal(await page.locator('.code', { hasText: 'setUp' }).textContent(), source);

      await press(page, 'Log');
      await page.locator('.log .request').first().waitFor();
      const problems = await page.locator('.log :is(.warning, .error)').allInnerTexts();
      assert.equal(problems.length > 0, /^(failed|repaired)/.test(id), problems.join('\n'));
      // The sidebar and the panels are the same for every story, and other tests audit them.
      await isAccessible(page, { exclude: ['nav', 'log-panel'] });
      assert.deepEqual([...errors.splice(0), ...blocked.splice(0)], []);
    });
  });

  for (const id of EXAMPLES) {
    it(`${id} shows the example's source and a command that exists`, async (t) => {
      const { page, isClean } = await open(t, `#/${id}`);
      await page.locator('.code', { hasText: `copilot-chat-element/${id}` }).waitFor();
      const { scripts } = JSON.parse(await readFile(join(projectRoot, 'package.json'), 'utf8'));
      assert.ok((await page.locator('.example > p code').innerText()).replace('npm run ', '') in scripts);
      await isAccessible(page);
      isClean();
    });
  }
});

describe('the gallery', () => {
  it('opens on the example app under npm start, and plays a story there', async (t) => {
    const demo = await startDemo();
    t.after(demo.close);
    const { page, isClean } = await open(t, '/', {}, demo.url);
    await stage(page).getByRole('button', { name: 'Plan a weekend in Lisbon' }).click();
    await stage(page).getByRole('button', { name: 'Book it' }).click();
    await stage(page).locator('.ticket').waitFor();
    await press(page, 'Inspect');
    await press(page, 'Log');
    await page.locator('.log .request').first().waitFor();
    await isAccessible(page);

    await page.getByRole('link', { name: 'A2UI' }).click();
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
    await stage(page).locator('.card').getByText('Ponta D', { exact: true }).waitFor();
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
    await stage(page).getByRole('button', { name: 'Decline' }).click();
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
    const seen = await stage(page)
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

describe('bringing your own', () => {
  it('steps through a pasted recording, after naming the fault in a bad one', async (t) => {
    const { page, isClean } = await open(t, '#/your-recording');
    const saved = `HTTP/1.1 200 OK\ncontent-type: text/event-stream\n\n${await recording('server-tool')}`;
    await page.getByLabel('paste').fill(saved.slice(0, 90));
    await press(page, 'Step through it');
    assert.match(await page.getByRole('alert').innerText(), /Line 4 .*not valid JSON/);
    await isAccessible(page);

    await page.getByLabel('paste').fill(saved.trimEnd());
    await press(page, 'Step through it');
    await shows(page, 'Tool said');
    await press(page, 'Go to the start');
    await stage(page).getByText('Tool said').first().waitFor({ state: 'detached' });
    isClean();
  });

  it('reads a dropped UTF-16 file of several runs, and a chosen file', async (t) => {
    const { page, isClean } = await open(t, '#/your-recording');
    const runs = (await recording('interrupt-1')) + (await recording('interrupt-2'));
    const bytes = [...Buffer.from(`\uFEFF${runs.replaceAll('\n', '\r\n')}`, 'utf16le')];
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], 'run.sse'));
      return transfer;
    }, bytes);
    await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
    await press(page, 'Go to the end');
    await shows(page, 'Tool said');

    await press(page, 'Change recording');
    await page.getByLabel('Choose a file').setInputFiles(join(recordings, 'run-error.sse'));
    await stage(page).getByRole('button', { name: 'Retry' }).waitFor();
    isClean();
  });

  it('talks to an agent at a URL, and steps through its run without asking it again', async (t) => {
    const agent = await startAgent((input) => textRun(input, 'Hello from my server'));
    t.after(agent.close);
    const { page, isClean } = await open(t, '#/your-agent');
    await page.getByLabel('Address').fill(agent.url);
    await isAccessible(page);
    await press(page, 'Connect');
    await stage(page).getByRole('textbox').click();
    await say(page, 'Anyone there?');
    await page.locator('.log .request', { hasText: agent.url }).waitFor();
    await page.locator('.log .wire', { hasText: 'RUN_FINISHED' }).waitFor();

    await press(page, 'Step through what was received');
    await reaches(page, 'ended');
    await shows(page, 'Anyone there?');
    await shows(page, 'Hello from my server');
    assert.equal(agent.requests.length, 1);
    isClean();
  });
});

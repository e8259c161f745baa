import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { isAccessible, press, preview, reaches, shows, startGallery, viewport } from '../support/gallery.js';
import { openPage } from '../support/page.js';
import { projectRoot } from '../support/servers.js';

const storiesFolder = join(projectRoot, 'demo/gallery/stories');
const files = await readdir(storiesFolder, { recursive: true });
const stories = await Promise.all(files.filter((file) => file.endsWith('.story.ts')).map(readStory));
const scripted = stories.filter((story) => story.acts);
const { browser, url, open } = await startGallery();

async function readStory(file: string) {
  const { default: story } = await import(pathToFileURL(join(storiesFolder, file)).href);
  return { ...story, id: basename(file, '.story.ts'), folder: dirname(file) };
}

describe('every story', () => {
  it('has a link of its own in the navigation', async (t) => {
    const { page } = await open(t, '');
    await page.locator('nav a').first().waitFor();
    const links = await page.locator('nav a').evaluateAll((all) => all.map((link) => link.hash.slice(2)));
    assert.deepEqual(links.slice(0, 3), ['trip-planner', 'your-agent', 'your-recording']);
    assert.deepEqual(links.toSorted(), [...new Set(stories.map(({ id }) => id))].sort());
  });

  it('is described by a file beside its script, which says what it ends with', () => {
    const scripts = files.filter((file) => /(?<!\.story)\.ts$/.test(file));
    const described = scripted.map(({ folder, id }) => join(folder, `${id}.ts`));
    assert.deepEqual(scripts.sort(), described.sort());
    for (const { id, endsWith } of scripted) assert.ok(endsWith.length > 0, id);
  });

  // One page visits them all, as a reader would, so each must also clean up after the last.
  let gallery: Awaited<ReturnType<typeof openPage>>;
  before(async () => {
    gallery = await openPage(browser, `${url}#/your-agent`, { viewport });
  });
  after(() => gallery.close());

  scripted.forEach(({ id, folder, endsWith, logsProblems = false }, index) => {
    it(`${id} plays to its end beside its source`, async () => {
      const { page, errors, blocked } = gallery;
      const failure = page.locator('.playback .failure');
      await page.emulateMedia({ colorScheme: index % 2 ? 'dark' : 'light' });
      await page.goto(`${url}#/${id}?at=0`);
      await page.getByText('Nothing has happened yet').or(failure).waitFor();
      assert.deepEqual(await failure.allInnerTexts(), []);
      await press(page, 'Source');
      await page.getByLabel('Speed').selectOption('10');
      await press(page, 'Play');
      await reaches(page, 'ended');
      for (const text of endsWith) {
        const sandbox = preview(page).frameLocator('iframe').frameLocator('iframe');
        await (text.startsWith('sandbox:') ? sandbox.getByText(text.slice(8)).waitFor() : shows(page, text));
      }
      const source = await readFile(join(storiesFolder, folder, `${id}.ts`), 'utf8');
      assert.equal(await page.locator('.code', { hasText: 'setUp' }).textContent(), source);

      await press(page, 'Log');
      await page.locator('.log .request').first().waitFor();
      const problems = await page.locator('.log :is(.warning, .error)').allInnerTexts();
      assert.equal(problems.length > 0, logsProblems, problems.join('\n'));
      // The sidebar and the panels are the same for every story, and other tests audit them.
      await isAccessible(page, { exclude: ['nav', 'log-panel'] });
      assert.deepEqual([...errors.splice(0), ...blocked.splice(0)], []);
    });
  });

  it('react-native books a train in the native chat', async (t) => {
    const { page, isClean } = await open(t, '#/react-native');
    const button = (name: string) => preview(page).getByRole('button', { name, exact: true });
    await button('Find a train to Bergen').click();
    await button('Edit').click();
    await preview(page).getByRole('radio', { name: '12:03' }).click();
    await button('Approve').click();
    await shows(page, 'You are booked.');
    isClean();
  });

  for (const { id } of stories.filter((story) => story.command)) {
    it(`${id} shows the example's source and a command that exists`, async (t) => {
      const { page, isClean } = await open(t, `#/${id}`);
      const adapter = id === 'next' ? 'react' : id;
      await page.locator('.code', { hasText: `copilot-chat-element/${adapter}` }).waitFor();
      const { scripts } = JSON.parse(await readFile(join(projectRoot, 'package.json'), 'utf8'));
      assert.ok((await page.locator('.example > p code').innerText()).replace('npm run ', '') in scripts);
      await isAccessible(page);
      isClean();
    });
  }
});

// Builds the gallery, serves it from a folder of a site, and drives it as a viewer would.
import assert from 'node:assert/strict';
import { cp, mkdir, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, type TestContext } from 'node:test';
import axe from 'axe-core';
import type { Frame, Page } from 'playwright-core';
import { build } from 'vite';
import { launchBrowser, openPage } from './page.js';
import { projectRoot, startSite } from './servers.js';

export const viewport = { width: 1400, height: 900 };

/** @param extraStories The text of files to add, by their paths under `stories/`. */
export async function startGallery(extraStories?: Record<string, string>) {
  const folder = await mkdtemp(join(tmpdir(), 'gallery-'));
  const root = extraStories ? await copyProject(join(folder, 'project'), extraStories) : projectRoot;
  const configFile = join(root, 'demo/vite.config.ts');
  await build({ configFile, logLevel: 'error', build: { outDir: join(folder, 'gallery') } });
  const [browser, site] = await Promise.all([launchBrowser(), startSite(folder)]);
  after(() => Promise.all([browser.close(), site.close(), rm(folder, { recursive: true })]));
  const url = `${site.url}/gallery/`;

  /** Opens the gallery. `isClean` asserts that it logged no error, and asked nothing of another machine. */
  async function open(t: TestContext, route: string, options = {}, base = url) {
    const { page, errors, blocked, close } = await openPage(browser, base + route, { viewport, ...options });
    t.after(close);
    return { page, isClean: () => assert.deepEqual([...errors, ...blocked], []) };
  }
  return { browser, url, open };
}

async function copyProject(root: string, extraStories: Record<string, string>) {
  const copied = [
    'index.html',
    'package.json',
    'tsconfig.json',
    'demo/tsconfig.json',
    'demo/vite.config.ts',
    'demo/gallery',
    'demo/react-native',
    'demo/trip-planner',
  ];
  for (const path of copied) await cp(join(projectRoot, path), join(root, path), { recursive: true });
  for (const path of ['src', 'node_modules'])
    await symlink(join(projectRoot, path), join(root, path), 'junction');
  for (const [name, text] of Object.entries(extraStories)) {
    const path = join(root, 'demo/gallery/stories', name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  }
  return root;
}

export const preview = (page: Page) => page.frameLocator('.preview iframe');
export const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
export const shows = (page: Page, text: string) =>
  preview(page).getByText(text).filter({ visible: true }).first().waitFor();
export const reaches = (page: Page, state: string) =>
  page.locator(`.playback[data-state=${state}]`).waitFor();
export const recordings = join(projectRoot, 'test/fixtures/recordings');
export const recording = (name: string) => readFile(join(recordings, `${name}.sse`), 'utf8');

export async function say(page: Page, text: string) {
  await preview(page).getByRole('textbox').fill(text);
  await preview(page).getByRole('textbox').press('Enter');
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

export async function isAccessible(page: Page, context = { exclude: [] }) {
  assert.deepEqual(await violationsIn(page.mainFrame(), context), []);
  // A story's frame is a part of the gallery's page, which has the top heading.
  const rules = { 'page-has-heading-one': { enabled: false } };
  for (const frame of page.mainFrame().childFrames()) {
    assert.deepEqual(await violationsIn(frame, { exclude: [] }, rules), []);
  }
}

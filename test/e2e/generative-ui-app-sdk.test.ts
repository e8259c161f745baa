// An app that is built on the official MCP Apps SDK, which checks each of the host's answers against its schemas.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { describe, it, type TestContext } from 'node:test';
import { build } from 'esbuild';
import type { Page } from 'playwright-core';
import { reloadWhenSaved } from '../support/chat-page.js';
import { agentOf, guest, openChat } from '../support/generative-chat.js';
import { projectRoot } from '../support/servers.js';

const source = `
  import { App } from '@modelcontextprotocol/ext-apps';
  const app = new App({ name: 'Notes', version: '1' }, { availableDisplayModes: ['inline', 'fullscreen'] });
  const [output, mode] = document.querySelectorAll('output');
  const input = document.querySelector('input');
  const show = (promise) => promise.then(JSON.stringify, String).then((text) => { output.value = text; });
  const download = (content) => show(app.downloadFile({ contents: [content] }));
  const actions = {
    Expand: () => show(app.requestDisplayMode({ mode: 'fullscreen' })),
    Shrink: () => show(app.requestDisplayMode({ mode: 'inline' })),
    Export: () => download({ type: 'resource', resource: { uri: 'file:///notes.txt', text: input.value } }),
    Source: () => download({ type: 'resource_link', uri: 'ui://notes/app.html', name: 'Source' }),
    Keep: () => show(app.setViewState({ text: input.value })),
  };
  for (const [name, onclick] of Object.entries(actions)) {
    document.body.append(Object.assign(document.createElement('button'), { textContent: name, onclick }));
  }
  app.onhostcontextchanged = () => { mode.value = 'Mode: ' + app.getHostContext().displayMode; };
  app.connect().then(() => {
    input.value = app.getHostContext().viewState?.text ?? 'New';
    input.disabled = false;
  });`;

const { outputFiles } = await build({
  stdin: { contents: source, resolveDir: projectRoot },
  bundle: true,
  minify: true,
  write: false,
});
const text = `<!doctype html><input aria-label="Note" disabled><p><output></output> <output></output></p><script>${outputFiles[0].text}</script>`;
const activity = {
  type: 'ACTIVITY_SNAPSHOT',
  messageId: 'app',
  activityType: 'mcp-apps',
  content: { resourceUri: 'ui://notes/app.html', serverHash: 'notes' },
};

async function openApp(t: TestContext, attributes = '') {
  const opened = await openChat(t, `${await agentOf(t, [activity], { text })} mcp-apps ${attributes}`);
  await opened.send('Open my notes');
  await guest(opened.page).getByLabel('Note').fill('Grüße');
  return opened;
}

const press = (page: Page, name: string) => guest(page).getByRole('button', { name }).click();
const appShows = (page: Page, text: string) => guest(page).getByText(text, { exact: true }).waitFor();

describe('an app on the official SDK', () => {
  it('goes to full screen and back without being loaded again', async (t) => {
    const { page, errors } = await openApp(t);
    const inline = await page.locator('iframe').boundingBox();
    const waysBack = [
      () => page.getByRole('button', { name: 'Exit full screen' }).click(),
      () => page.keyboard.press('Escape'),
      () => press(page, 'Shrink'),
    ];
    for (const goBack of waysBack) {
      await press(page, 'Expand');
      await appShows(page, 'Mode: fullscreen');
      await page.getByRole('dialog', { name: 'Notes' }).waitFor();
      const frame = (await page.locator('iframe').boundingBox())!;
      assert.deepEqual(
        { width: frame.width, height: Math.round(frame.y + frame.height) },
        page.viewportSize(),
      );
      await goBack();
      await appShows(page, 'Mode: inline');
      assert.equal((await page.locator('iframe').boundingBox())!.width, inline!.width);
    }
    assert.equal(await guest(page).getByLabel('Note').inputValue(), 'Grüße');
    assert.deepEqual(errors, []);
  });

  it('downloads a file only after the person has confirmed it', async (t) => {
    const { page } = await openApp(t);
    const names: string[] = [];
    page.on('download', (download) => names.push(download.suggestedFilename()));
    async function confirm(): Promise<string> {
      const started = page.waitForEvent('download');
      await page.getByRole('button', { name: 'Download' }).click();
      return readFile(await (await started).path(), 'utf8');
    }

    await press(page, 'Export');
    await page.getByRole('alert').getByText('notes.txt').waitFor();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await appShows(page, '{"isError":true}');

    await press(page, 'Export');
    assert.equal(await confirm(), 'Grüße');
    await appShows(page, '{}');

    await press(page, 'Expand');
    await press(page, 'Source');
    assert.equal(await confirm(), text);
    assert.deepEqual(names, ['notes.txt', 'app.html']);
  });

  it('gets its view state back after a reload', async (t) => {
    const { page } = await openApp(t, 'persist');
    await press(page, 'Keep');
    await guest(page).locator('output').first().filter({ hasText: /./ }).waitFor();
    await reloadWhenSaved(page);
    await guest(page).getByRole('button', { name: 'Keep' }).waitFor();
    const input = await guest(page).getByLabel('Note').elementHandle();
    const frame = await input!.ownerFrame();
    await frame!.waitForFunction(() => document.querySelector('input')!.value);
    assert.equal(await input!.inputValue(), 'Grüße');
  });
});

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import {
  isAccessible,
  press,
  preview,
  reaches,
  recording,
  recordings,
  say,
  shows,
  startGallery,
} from '../support/gallery.js';
import { startAgent, textRun } from '../support/servers.js';

const { open } = await startGallery();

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
    await preview(page).getByText('Tool said').first().waitFor({ state: 'detached' });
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
    await preview(page).getByRole('button', { name: 'Retry' }).waitFor();
    isClean();
  });

  it('talks to an agent at a URL, and steps through its run without asking it again', async (t) => {
    const agent = await startAgent((input) => textRun(input, 'Hello from my server'));
    t.after(agent.close);
    const { page, isClean } = await open(t, '#/your-agent');
    await page.getByLabel('Address').fill(agent.url);
    await isAccessible(page);
    await press(page, 'Connect');
    await preview(page).getByRole('textbox').click();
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

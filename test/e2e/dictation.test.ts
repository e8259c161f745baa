// Runs the manual's recipe for dictation, with Chromium's simulated microphone and a real runtime.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, describe, it, type TestContext } from 'node:test';
import { transform } from 'esbuild';
import { press, shows } from '../support/chat-page.js';
import { launchBrowser, openPage } from '../support/page.js';
import { startRuntime } from '../support/runtime.js';
import { startSite } from '../support/servers.js';

const recipe = readFileSync('docs/composer.md', 'utf8').split('## Dictation')[1]!;
const [markup, source] = Array.from(recipe.matchAll(/^```\w+\n([^]*?)^```/gm), ([, code]) => code!);
const { code } = await transform(source!, { loader: 'ts' });

let transcribeFile: (options: { audioFile: File }) => Promise<string>;
const runtime = await startRuntime({
  transcriptionService: { transcribeFile: (options) => transcribeFile(options) },
});
const site = await startSite();
const browser = await launchBrowser(['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream']);
after(() => Promise.all([browser.close(), site.close(), runtime.close()]));
site.add('/page.js', `import '/dist/browser/copilot-chat.js';\n${code}`);

/** Types a word, dictates, and returns the page with its input. */
async function dictate(t: TestContext) {
  const html = `<!doctype html>${markup!.replace('/runtime', runtime.url)}<script type="module" src="/page.js"></script>`;
  const { page, close } = await openPage(browser, site.add('/chat.html', html));
  t.after(close);
  const input = page.getByRole('textbox');
  await input.fill('Please');
  await press(page, 'Dictate');
  await shows(page, 'Listening…');
  await press(page, 'Dictate');
  await page.getByRole('button', { name: 'Dictate', pressed: false }).waitFor();
  return { page, input };
}

describe('the dictation recipe', () => {
  it('sends the recording to the runtime, and adds its text to the draft', async (t) => {
    const types: string[] = [];
    transcribeFile = async ({ audioFile }) => {
      types.push(audioFile.type);
      return 'book a table';
    };
    const { input } = await dictate(t);
    assert.equal(await input.inputValue(), 'Please book a table');
    assert.match(types.join(), /^audio\/webm/);
  });

  it('says why a transcription failed, and keeps the draft', async (t) => {
    transcribeFile = () => Promise.reject(new Error('No speech was found'));
    const { page, input } = await dictate(t);
    await shows(page, /Dictation failed: .*No speech was found/);
    assert.equal(await input.inputValue(), 'Please');
  });
});

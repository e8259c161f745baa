import assert from 'node:assert/strict';
import { cp, mkdtemp, readFile, rm, symlink, mkdir } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, describe, it, type TestContext } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import manifest from '../../package.json' with { type: 'json' };
import { chatPage, press, reaches, REGISTER_TOOLS, say, shows } from '../support/chat-page.js';
import { createProject, packOnce, run } from '../support/package.js';
import { launchBrowser, openPage } from '../support/page.js';
import { projectRoot, startAgent, startSite } from '../support/servers.js';

const browser = await launchBrowser();
after(() => browser.close());

const remove = (folder: string) => rm(folder, { recursive: true, force: true });

describe('the tarball', () => {
  it('passes publint', async () => {
    await run(projectRoot, 'npx', 'publint', 'run', await packOnce(), '--strict');
  });

  it('has types that resolve for every entry', async () => {
    const flags = ['--profile', 'esm-only', '--no-definitely-typed', '--exclude-entrypoints', 'styles.css'];
    await run(projectRoot, 'npx', 'attw', await packOnce(), ...flags);
  });

  it('holds the build and its papers, and nothing else', async () => {
    const listing = await run(projectRoot, 'tar', '-tzf', await packOnce());
    const files = listing.trim().replaceAll('package/', '').split('\n');
    const allowed =
      /^(package\.json|custom-elements\.json|README\.md|LICENSE|dist\/.+\.(js|d\.ts|css|html|md))$/;
    assert.deepEqual(
      files.filter((file) => !allowed.test(file)),
      [],
    );
    for (const file of [
      'copilot-chat.js',
      'copilot-chat.global.js',
      'zod.js',
      'sandbox.html',
      'styles.css',
      'LICENSES.md',
    ]) {
      assert.ok(files.includes(`dist/browser/${file}`), file);
    }
    assert.ok(files.includes('LICENSE'));
  });

  it('carries a licence text for each bundled package', async () => {
    const text = await readFile(join(projectRoot, 'dist/browser/LICENSES.md'), 'utf8');
    const sections = text.split(/^## (?=\S+ \d+\.\d+\.\d+)/m).slice(1);
    const names = sections.map((section) => section.split(' ')[0]);
    for (const name of ['lit-html', '@lit/context', 'zod']) assert.ok(names.includes(name), name);
    for (const section of sections) assert.ok(section.length > 500, section);
  });
});

/** A repository of the working tree as it is now, so that changes are tested before they are committed. */
async function snapshotRepository() {
  const folder = await mkdtemp(join(tmpdir(), 'copilot-chat-'));
  const files = await run(projectRoot, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((file) => file && existsSync(join(projectRoot, file)))) {
    await cp(join(projectRoot, file), join(folder, file));
  }
  const git = (...args: string[]) =>
    run(folder, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--no-verify', '-m', 'Snapshot');
  return folder;
}

for (const source of ['npm pack', 'a git URL']) {
  describe(`installed from ${source}`, () => {
    let project: string;
    let agent: Awaited<ReturnType<typeof startAgent>>;
    let finishCall: () => void;

    before(async () => {
      agent = await startAgent(async function* ({ threadId, runId }) {
        const toolCallId = 'call';
        yield { type: 'RUN_STARTED', threadId, runId };
        yield { type: 'TOOL_CALL_START', toolCallId, toolCallName: 'getWeather' };
        yield { type: 'TOOL_CALL_ARGS', toolCallId, delta: '{"city":"Os' };
        await new Promise<void>((resolve) => (finishCall = resolve));
        yield { type: 'TOOL_CALL_ARGS', toolCallId, delta: 'lo"}' };
        yield { type: 'TOOL_CALL_END', toolCallId };
        yield { type: 'TOOL_CALL_RESULT', toolCallId, messageId: 'result', content: 'sun' };
        yield { type: 'RUN_FINISHED', threadId, runId };
      });
      const attributes = `agent-url="${agent.url}"`;
      const readme = await readFile(join(projectRoot, 'README.md'), 'utf8');
      const files = {
        'readme.html': /```html\n([^]*?)```/.exec(readme)![1],
        'plain.html': chatPage(attributes, REGISTER_TOOLS, `./node_modules/${manifest.name}/dist/browser`),
        'index.html': `<!doctype html>
          <copilot-chat ${attributes}></copilot-chat>
          <script type="module" src="./main.js"></script>`,
        'main.js': `import '${manifest.name}';
          import { html } from 'lit';
          import * as z from 'zod';
          ${REGISTER_TOOLS}`,
      };
      const repository = source === 'a git URL' && (await snapshotRepository());
      project = await createProject(files, [
        repository ? `git+${pathToFileURL(repository)}` : await packOnce(),
      ]);
      if (repository) await remove(repository);
    });
    after(() => Promise.all([agent.close(), project && remove(project)]));

    async function showsLiveCard(t: TestContext, root: string, path: string) {
      const site = await startSite(root);
      const { page, errors, close } = await openPage(browser, site.url + path);
      t.after(() => Promise.all([close(), site.close()]));
      await say(page, 'weather');
      await shows(page, 'inProgress Os');
      finishCall();
      await shows(page, 'complete Oslo sun');
      assert.deepEqual(errors, []);
    }

    it('shows a live card on a plain page', (t) => showsLiveCard(t, project, '/plain.html'));

    it("reaches a working approval with the README's page, opened as a file", async (t) => {
      const { page, errors, close } = await openPage(
        browser,
        pathToFileURL(join(project, 'readme.html')).href,
      );
      t.after(close);
      await say(page, 'A hotel, please');
      await shows(page, 'Book Bristol?');
      await press(page, 'Approve');
      await shows(page, 'Booked.');
      await shows(page, 'Have a good trip!');
      assert.deepEqual(errors, []);
    });

    it('shows a live card in a Vite app', async (t) => {
      await build({ root: project, configFile: false, logLevel: 'error' });
      await showsLiveCard(t, join(project, 'dist'), '/');
    });

    it('imports every entry in Node, and brings no framework along', async () => {
      const load = (...names: string[]) =>
        run(
          project,
          'node',
          '--input-type=module',
          '-e',
          names.map((name) => `await import('${name}');`).join(''),
        );
      for (const entry of ['', '/core', '/testing']) await load(manifest.name + entry);

      // An app brings its own framework; here it is the checkout's.
      for (const peer of Object.keys(manifest.peerDependencies)) {
        const path = join(project, 'node_modules', peer);
        assert.ok(!existsSync(path), `${peer} was installed`);
        await mkdir(dirname(path), { recursive: true });
        // Only Metro can load React Native itself.
        const standIn = peer === 'react-native' ? 'react-native-web' : peer;
        await symlink(join(projectRoot, 'node_modules', standIn), path, 'junction');
      }
      for (const [entry, target] of Object.entries(manifest.exports)) {
        if (typeof target === 'object') await load(manifest.name + entry.slice(1));
      }
    });
  });
}

it("keeps 'use client' at the top of the React entry", async () => {
  const code = await readFile(join(projectRoot, manifest.exports['./react'].default), 'utf8');
  assert.match(code, /^(\s*(\/\/.*|\/\*[^]*?\*\/))*\s*['"]use client['"]/);
});

it('loads at most 124 kB of gzipped script up to a Markdown reply and a live built-in tool card', async (t) => {
  const reply =
    '# Oslo\n\nIt is **sunny**.\n\n- Take [a hat](/hats)\n\n| day | °C |\n| - | - |\n| Friday | 21 |';
  let finishCall!: () => void;
  const cardWasSeen = new Promise<void>((resolve) => (finishCall = resolve));
  const agent = await startAgent(async function* ({ threadId, runId }) {
    const [messageId, toolCallId] = ['reply', 'call'];
    yield { type: 'RUN_STARTED', threadId, runId };
    yield { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' };
    yield { type: 'TEXT_MESSAGE_CONTENT', messageId, delta: reply };
    yield { type: 'TEXT_MESSAGE_END', messageId };
    yield { type: 'TOOL_CALL_START', toolCallId, toolCallName: 'getWeather' };
    yield { type: 'TOOL_CALL_ARGS', toolCallId, delta: '{"city":"Os' };
    await cardWasSeen;
    yield { type: 'TOOL_CALL_ARGS', toolCallId, delta: 'lo"}' };
    yield { type: 'TOOL_CALL_END', toolCallId };
    yield { type: 'TOOL_CALL_RESULT', toolCallId, messageId: 'result', content: 'sun' };
    yield { type: 'RUN_FINISHED', threadId, runId };
  });
  const site = await startSite();
  const { page, close } = await openPage(browser, 'about:blank');
  t.after(() => Promise.all([close(), site.close(), agent.close()]));

  const loaded: string[] = [];
  page.on('request', (request) => loaded.push(new URL(request.url()).pathname));
  await page.goto(
    site.add(
      '/size.html',
      `<!doctype html>
      <script type="module" src="/dist/browser/copilot-chat.js"></script>
      <copilot-chat agent-url="${agent.url}"></copilot-chat>`,
    ),
  );
  await say(page, 'hello');
  await page.getByRole('cell', { name: 'Friday' }).waitFor();
  await page.getByText('getWeather').waitFor();
  finishCall();
  await reaches(page, 'idle');

  const paths = loaded.filter((path) => path.startsWith('/dist/'));
  const scripts = await Promise.all(paths.map((path) => readFile(join(projectRoot, path), 'utf8')));
  const bytes = scripts.reduce((sum, script) => sum + gzipSync(script, { level: 9 }).length, 0);
  t.diagnostic(`${bytes} bytes in ${paths.join(', ')}`);
  assert.ok(bytes <= 124_000, `${bytes} bytes`);

  // The optional features stay out: no chunk of theirs is loaded, and their code is in no other.
  assert.doesNotMatch(paths.join(), /highlight|a2ui|mcp-apps|open-ui|recovery/);
  assert.doesNotMatch(scripts.join(), /indexedDB|createSurface|ui\/initialize/);
});

// The guide, followed as it is written, with the packed package. Only the model is scripted.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, rm } from 'node:fs/promises';
import { it } from 'node:test';
import { press, reaches, reloadWhenSaved, say, shows } from '../support/chat-page.js';
import { samplesOf } from '../support/manual.js';
import { createProject, packOnce } from '../support/package.js';
import { launchBrowser, openPage } from '../support/page.js';
import { startModel } from '../support/runtime.js';
import { listen } from '../support/servers.js';

const GUIDE = 'docs/guide.md';

const last = ({ messages }) => messages.at(-1);
const calls = (name, args) => ({ toolCalls: [{ name, arguments: JSON.stringify(args) }] });
const fixtures = [
  { match: { predicate: (request) => last(request).role === 'tool' }, response: { content: 'All done.' } },
  { match: { userMessage: 'Where is order A1?' }, response: calls('findOrder', { id: 'A1' }) },
  { match: { userMessage: 'Please refund it' }, response: calls('refund', { id: 'A1', euros: 49 }) },
];

async function freePort() {
  const server = await listen(() => {});
  await server.close();
  return new URL(server.url).port;
}

async function startServer(t, project, model) {
  const env = { PORT: await freePort(), OPENAI_API_KEY: 'test', OPENAI_BASE_URL: `${model.url}/v1` };
  const server = spawn(process.execPath, ['--import', 'tsx', 'server.ts'], {
    cwd: project,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  t.after(() => server.kill());
  const ended = once(server, 'close').then(() => 'The server ended.');
  const output = String(await Promise.race([once(server.stdout, 'data'), ended]));
  assert.match(output, /^Open http/);
  return /http\S+/.exec(output)[0];
}

it('leads from an empty folder to a card and an approval', async (t) => {
  const packages = /^npm install (lit .*)/m.exec(await readFile(GUIDE, 'utf8'))[1].split(' ');
  const project = await createProject(samplesOf(GUIDE, ['ts', 'html']), [await packOnce(), ...packages]);
  const [model, browser] = await Promise.all([startModel(fixtures), launchBrowser()]);
  const url = await startServer(t, project, model);
  t.after(() =>
    Promise.all([model.stop(), browser.close(), rm(project, { recursive: true, maxRetries: 3 })]),
  );

  const { page, errors } = await openPage(browser, url);
  await say(page, 'Where is order A1?');
  await shows(page, 'Desk lamp, €49');
  await reaches(page, 'idle');
  await say(page, 'Please refund it');
  await shows(page, 'This pays back €49.');
  await reaches(page, 'waiting');

  await reloadWhenSaved(page);
  await shows(page, 'Desk lamp, €49');
  assert.equal(await page.title(), 'Order desk');
  await press(page, 'Approve');
  await page.getByText('All done.', { exact: true }).nth(1).waitFor();
  await reaches(page, 'idle');
  assert.equal(await page.title(), 'Refunded A1');
  assert.match(last(model.getRequests().at(-1).body).content, /€49 is on its way/);
  assert.deepEqual(errors, []);
});

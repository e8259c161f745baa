// The Next.js example as a team would deploy it: built for production from the tarball, and run by `next start`.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { packOnce, run } from '../../support/package.js';
import { openPage } from '../../support/page.js';
import { projectRoot } from '../../support/servers.js';

process.env.NEXT_TELEMETRY_DISABLED = '1';

const LOCAL_FILES = ['node_modules', '.next', '.data', '.env.local'];

export type Build = Awaited<ReturnType<typeof buildApp>>;
export type App = Awaited<ReturnType<typeof startApp>>;
export type Session = Awaited<ReturnType<typeof signIn>>;

/** Builds a copy outside the checkout, where nothing of ours can stand in for a missing package. */
export async function buildApp() {
  const built = process.env.NEXT_EXAMPLE_BUILD;
  if (built)
    return { folder: built, remove: () => rm(join(built, '.data'), { recursive: true, force: true }) };

  const folder = await mkdtemp(join(tmpdir(), 'copilot-chat-next-'));
  const filter = (path: string) => !LOCAL_FILES.includes(basename(path));
  await cp(join(projectRoot, 'demo/next'), folder, { recursive: true, filter });
  await cp(join(projectRoot, 'test/fixtures/next-app'), folder, { recursive: true });
  const flags = ['--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];
  await run(folder, 'npm', 'install', ...flags, await packOnce());
  await run(folder, 'npm', 'run', 'build');
  return { folder, remove: () => rm(folder, { recursive: true, force: true }) };
}

/** Starts one instance on a free loopback port. Unless `variables` say otherwise, it uses PGlite and the script. */
export async function startApp({ folder }: Build, variables: Record<string, string> = {}) {
  const args = ['node_modules/next/dist/bin/next', 'start', '--hostname', '127.0.0.1', '--port', '0'];
  const env = { ...process.env, OPENAI_API_KEY: '', DATABASE_URL: '', ...variables };
  const server = spawn(process.execPath, args, { cwd: folder, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'exit');
  const url = await new Promise<string>((resolve, reject) => {
    let output = '';
    server.stdout.on('data', (data) => {
      output += data;
      const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec(output);
      if (address) resolve(address[0]);
    });
    void exited.then(() => reject(new Error(`The app ended before it listened:\n${output}`)));
  });
  async function close() {
    server.kill('SIGKILL');
    await exited;
  }
  return { url, close };
}

/** Makes an empty database on the server that `serverUrl` names. */
export async function createDatabase({ folder }: Build, serverUrl: string) {
  const { Client } = createRequire(join(folder, 'package.json'))('pg');
  const client = new Client(serverUrl);
  await client.connect();
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await client.query(`create database ${name}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  async function drop() {
    await client.query(`drop database ${name} with (force)`);
    await client.end();
  }
  return { url: url.href, drop };
}

export const greets = (page: Page, name: string) =>
  page.getByRole('heading', { name: `Hello, ${name}` }).waitFor();

/** Signs in through the form, in a new profile. `request` calls the app from Node with that session's cookie. */
export async function signIn(browser: Browser, app: App, name: 'Ada' | 'Ben') {
  const opened = await openPage(browser, app.url);
  await opened.page.getByRole('button', { name }).click();
  await greets(opened.page, name);
  const [cookie] = await opened.context.cookies();
  return { ...opened, cookie, request: requester(app, `${cookie.name}=${cookie.value}`) };
}

/** Reads again and again, until the JSON of what was read has `text` in it. */
export async function eventually(read: () => Promise<unknown>, text: string) {
  const signal = AbortSignal.timeout(60_000);
  while (!JSON.stringify(await read()).includes(text)) await sleep(100, undefined, { signal });
}

/** Waits until the store holds the open thread with `text` in it. */
export async function saved({ page, request }: Session, text: string) {
  await page.waitForURL(/thread=/);
  const path = `/api/threads/${new URL(page.url()).searchParams.get('thread')}`;
  await eventually(async () => (await request(path)).json(), text);
}

export function requester(app: App, cookie = '') {
  const send = fetch;
  return (path: string, init: RequestInit = {}) =>
    send(app.url + path, { ...init, headers: { cookie, ...init.headers } });
}

export const withJson = (method: string, body: unknown) => ({ method, body: JSON.stringify(body) });

/** A request to the chat route, with one message of the user. */
export const chatRequest = (id: string, ...parts: object[]) =>
  withJson('POST', { id, messages: [{ id: 'question', role: 'user', parts }] });

/** The text of a UI message stream. */
export async function replyOf(response: Response) {
  const lines = (await response.text()).split('\n').filter((line) => line.startsWith('data: {'));
  const chunks = lines.map((line) => JSON.parse(line.slice('data: '.length)));
  return chunks.map((chunk) => (chunk.type === 'text-delta' ? chunk.delta : '')).join('');
}

// `npm run start:react`, `start:vue`, `start:angular` and `start:next`: packs the package, installs it in the
// example app, and serves the app.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };

const [name = '', ...flags] = process.argv.slice(2);
const root = join(import.meta.dirname, '../..');
const example = join(root, 'demo', name);
const run = (cwd: string, command: string) => execSync(command, { cwd, stdio: 'inherit' });

run(root, 'npm run build --silent');
run(root, 'npm pack --ignore-scripts --silent --pack-destination dist');
// The version number has not changed, so npm and the bundlers would keep the old code unless it is removed.
for (const stale of [`node_modules/${manifest.name}`, 'node_modules/.vite', '.angular', '.next'])
  rmSync(join(example, stale), { recursive: true, force: true });
const tarball = `../../dist/${manifest.name}-${manifest.version}.tgz`;
run(example, `npm install --no-save --ignore-scripts --no-audit --no-fund ${tarball}`);

/** Starts the runtime that the React, Vue and Angular apps talk to, and gives its origin. */
async function startRuntime(): Promise<string> {
  const { startOrderDesk } = await import('./order-desk.js');
  const server = createServer((await startOrderDesk()).listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

// The Next.js app is its own backend, and keeps `start` for its production build.
const isNext = name === 'next';
const variables = isNext ? { NEXT_TELEMETRY_DISABLED: '1' } : { RUNTIME_ORIGIN: await startRuntime() };
const env = { ...process.env, ...variables };
const command = ['npm run', isNext ? 'dev' : 'start', '--', ...flags].join(' ');
const devServer = spawn(command, { cwd: example, env, shell: true, stdio: 'inherit' });
devServer.on('exit', (code) => process.exit(code));

// The package as its users get it: packed, and installed outside the checkout.
import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };
import { projectRoot } from './servers.js';

/** Runs a command and gives its output; a failure rejects with all that it printed. */
export async function run(cwd: string, command: string, ...args: string[]) {
  try {
    return (await promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 26 })).stdout;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`, { cause: error });
  }
}

/** The path of the current build's tarball. It is kept in dist, so test files share it until the next build. */
export async function packOnce() {
  const tarball = join(projectRoot, 'dist', `${manifest.name}-${manifest.version}.tgz`);
  await stat(tarball).catch(() =>
    run(projectRoot, 'npm', 'pack', '--ignore-scripts', '--pack-destination', dirname(tarball)),
  );
  return tarball;
}

/** Makes a project of `files` in a new temporary folder, which the caller removes, and installs `packages`. */
export async function createProject(files: Record<string, string>, packages: string[]) {
  const folder = await mkdtemp(join(tmpdir(), 'copilot-chat-'));
  for (const [path, text] of Object.entries({ 'package.json': '{ "type": "module" }', ...files })) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
  await run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);
  return folder;
}

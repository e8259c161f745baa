// Production builds: the product, a baseline to compare it with, and the pages of each.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { PRODUCT } from './server.js';

const BENCH = resolve(import.meta.dirname, '..');
const PROJECT = resolve(BENCH, '..');
const INSTALL = `node ${JSON.stringify(join(PROJECT, 'scripts/install-packages.js'))}`;

/** Runs a command with its output on stderr, because stdout is for the tables. */
const run = (command, cwd) => execSync(command, { cwd, stdio: ['ignore', process.stderr, process.stderr] });
const git = (...args) => execFileSync('git', args, { cwd: PROJECT, maxBuffer: 2 ** 30 });

/** A version of the product: the folder of its package, and the folder that its pages are built into. */
export const WORKING_TREE = { root: PROJECT, pages: join(BENCH, 'dist/pages') };

/** The version in a folder, or else at a git ref. A commit is unpacked once, and kept in bench/dist. */
export function findBaseline(folderOrRef) {
  const pages = join(BENCH, 'dist/baseline-pages');
  const folder = resolve(process.env.INIT_CWD ?? '.', folderOrRef);
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return { root: folder, pages };

  const commit = String(git('rev-parse', '--verify', `${folderOrRef}^{commit}`)).trim();
  const root = join(BENCH, 'dist', commit);
  if (!existsSync(join(root, 'package.json'))) {
    mkdirSync(root, { recursive: true });
    execFileSync('tar', ['-x'], { cwd: root, input: git('archive', commit) });
  }
  return { root, pages };
}

export const installPeers = () => run(INSTALL, BENCH);

/** Builds a version with its own dependencies. A profile needs source maps, which the published scripts lack. */
export function buildProduct({ root }, { profile }) {
  run(INSTALL, root);
  run(`npm run build --silent${profile ? ' -- --sourcemap hidden' : ''}`, root);
}

/** Streamdown is styled with Tailwind, which is installed with the peers. */
async function pluginsFor(name) {
  if (name !== 'use-chat') return [];
  const { default: tailwind } = await import('@tailwindcss/vite');
  return [tailwind()];
}

export async function buildPage({ root, pages }, name) {
  const { exports } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  await build({
    root: join(BENCH, 'pages', name),
    base: './',
    configFile: false,
    logLevel: 'error',
    plugins: await pluginsFor(name),
    resolve: {
      alias: {
        'copilot-chat-element/react': join(root, exports['./react'].default),
        'copilot-chat-element': join(root, exports['.'].default),
      },
      dedupe: ['react', 'react-dom'],
    },
    build: {
      outDir: join(pages, name),
      emptyOutDir: true,
      sourcemap: 'hidden',
      reportCompressedSize: false,
      rolldownOptions: { external: (id) => id.startsWith(PRODUCT), makeAbsoluteExternalsRelative: false },
    },
  });
}

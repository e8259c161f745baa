// Production builds: the product, then each page into bench/dist.
import { execSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { PRODUCT } from './server.js';

const inBench = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** A profile needs source maps, which the published scripts do not have. */
export function buildProduct({ profile }) {
  const command = `npm run build --silent${profile ? ' -- --sourcemap hidden' : ''}`;
  execSync(command, { cwd: inBench('..'), stdio: ['ignore', process.stderr, process.stderr] });
}

export function buildPage(name) {
  return build({
    root: inBench(`pages/${name}`),
    base: './',
    configFile: false,
    logLevel: 'error',
    resolve: {
      alias: { 'copilot-chat-element/react': inBench('../dist/adapters/react/index.js') },
      dedupe: ['react', 'react-dom'],
    },
    build: {
      outDir: inBench(`dist/${name}`),
      emptyOutDir: true,
      sourcemap: 'hidden',
      reportCompressedSize: false,
      rolldownOptions: { external: (id) => id.startsWith(PRODUCT), makeAbsoluteExternalsRelative: false },
    },
  });
}

// Lets the module script fetch a chunk again after a failure.
//
// Many browsers remember that a module's URL failed, and never request it again in that page. So each new try uses
// another URL. A query is not enough for a chunk that imports other lazy chunks, because the failure may be theirs.
// Its retry is a second file, NAME.retry.js, with those chunks bundled in.
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import type { Plugin, Rolldown } from 'vite';

/** Runs in the browser, in place of `import()`. A URL changes only after a failure, so a module runs once. */
const IMPORT_CHUNK = `
const chunkFailures = {};
function importChunk(path, retryPath = path) {
  const failures = chunkFailures[path] ?? 0;
  return import(/* @vite-ignore */ failures ? retryPath + '?retry=' + failures : path).catch((error) => {
    chunkFailures[path] = failures + 1;
    throw error;
  });
}`;

const DYNAMIC_IMPORT = /\bimport\(["'`](\.\/[^"'`]+)["'`]\)/g;

const retryName = (fileName: string): string => fileName.replace(/\.js$/, '.retry.js');

type Chunk = Pick<Rolldown.RenderedChunk, 'name' | 'fileName' | 'imports' | 'isDynamicEntry'>;

/** `mainChunk` names the chunk that every page has loaded. All chunks must be in one folder. */
export function retryChunks(mainChunk: string): Plugin {
  /** The files that every page has loaded. */
  function staticFiles(chunks: Chunk[]): string[] {
    const main = chunks.find(({ name }) => name === mainChunk)!;
    return [main.fileName, ...main.imports];
  }

  /** The chunks that are imported on need, and that import lazy chunks themselves. */
  function withLazyImports(chunks: Chunk[]): Chunk[] {
    const loaded = staticFiles(chunks);
    return chunks.filter(
      (chunk) => chunk.isDynamicEntry && chunk.imports.some((file) => !loaded.includes(file)),
    );
  }

  return {
    name: 'retry chunks',
    renderChunk(code, _chunk, _options, { chunks }) {
      const bundled = withLazyImports(Object.values(chunks)).map(({ fileName }) => basename(fileName));
      const rewritten = code.replace(DYNAMIC_IMPORT, (_call, path: string) => {
        const paths = bundled.includes(basename(path)) ? [path, retryName(path)] : [path];
        return `importChunk(...${JSON.stringify(paths)})`;
      });
      return rewritten === code ? null : `${IMPORT_CHUNK}\n${rewritten}`;
    },
    async writeBundle({ dir }, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk');
      for (const { fileName } of withLazyImports(chunks)) {
        await build({
          entryPoints: [join(dir!, fileName)],
          outfile: join(dir!, retryName(fileName)),
          external: staticFiles(chunks).map((file) => `*/${basename(file)}`),
          bundle: true,
          minify: true,
          format: 'esm',
          target: 'es2022',
        });
      }
    },
  };
}

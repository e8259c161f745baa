// The script builds in dist/browser. The package's modules and types come from tsc (tsconfig.build.json).
import { readFileSync } from 'node:fs';
import minifyTemplates from '@lit-labs/rollup-plugin-minify-html-literals';
import { defineConfig, type EnvironmentOptions, type Rolldown } from 'vite';
import { emit, licences } from './scripts/build/plugins.ts';
import { retryChunks } from './scripts/build/retry-chunks.ts';
import { sandboxPage } from './src/generative/sandbox/page.ts';

function script(name: string, format: 'es' | 'iife', output?: Rolldown.OutputOptions): EnvironmentOptions {
  return {
    consumer: 'client',
    build: {
      target: 'es2022',
      outDir: 'dist/browser',
      emptyOutDir: false,
      reportCompressedSize: false,
      lib: { entry: `src/browser/${name}.ts`, formats: [format], name: 'CopilotChat' },
      rolldownOptions: {
        output: { entryFileNames: `${name}.js`, minify: true, comments: false, ...output },
      },
    },
  };
}

const pageStyles = readFileSync('src/styles.css', 'utf8');

const environments = {
  module: script('copilot-chat', 'es', {
    chunkFileNames: 'chunks/[name]-[hash].js',
    // All that the entry needs at once is one chunk. Lazy chunks import that and never the entry, which a
    // page may have loaded under another URL (`?v=2`).
    codeSplitting: { groups: [{ name: 'chat', tags: ['$initial'] }] },
  }),
  zod: script('zod', 'es'),
  // A browser reads a classic script in the page's encoding, unless a byte order mark says that it is UTF-8.
  classic: script('copilot-chat.global', 'iife', { postBanner: '\uFEFF' }),
};

export default defineConfig({
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  environments,
  plugins: [
    minifyTemplates({
      exclude: /node_modules/,
      failOnError: true,
      // Whitespace shrinks to one space and never to none, so the build lays out text as the source does.
      options: { minifyOptions: { conservativeCollapse: true } },
    }),
    { ...retryChunks('chat'), applyToEnvironment: ({ name }) => name === 'module' },
    { ...emit('sandbox.html', sandboxPage), applyToEnvironment: ({ name }) => name === 'module' },
    { ...emit('styles.css', pageStyles), applyToEnvironment: ({ name }) => name === 'module' },
    // The classic script holds everything that the others do.
    { ...licences('LICENSES.md'), applyToEnvironment: ({ name }) => name === 'classic' },
  ],
  builder: {
    async buildApp(builder) {
      for (const name of Object.keys(environments)) await builder.build(builder.environments[name]!);
    },
  },
});

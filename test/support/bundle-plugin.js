import { join } from 'node:path';
import { build } from 'esbuild';

/**
 * Serves `*.bundled.test.ts(x)` as one bundle, for tests of packages that a browser cannot load as they
 * are published: CommonJS, or modules that read `process.env`. Frameworks run their development builds.
 * A file with `react-18` in its name gets that version of React.
 */
export function bundlePlugin() {
  return {
    name: 'bundle',
    async serve({ path }) {
      if (!/\.bundled\.test\.tsx?$/.test(path)) return;
      const { outputFiles } = await build({
        entryPoints: [join(process.cwd(), path)],
        bundle: true,
        write: false,
        format: 'esm',
        target: 'es2022',
        // zone.js cannot follow native async functions, so Angular's own build rewrites them too.
        supported: path.includes('angular-zone.') ? { 'async-await': false } : {},
        jsx: 'automatic',
        alias: {
          'react-native': 'react-native-web',
          'copilot-chat-element/react-native': './src/adapters/react-native/index.ts',
          ...(path.includes('react-18') && { react: 'react-18', 'react-dom': 'react-dom-18' }),
        },
        external: ['/__web-dev-server__*'],
        define: {
          'process.env.NODE_ENV': '"development"',
          __VUE_OPTIONS_API__: 'true',
          __VUE_PROD_DEVTOOLS__: 'false',
          __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
        },
      });
      return { body: outputFiles[0].text, type: 'js' };
    },
  };
}

// The demo pages. They import the package by its name, as an app would, and get the source.
import { join } from 'node:path';
import { defineConfig } from 'vite';

const root = join(import.meta.dirname, '..');

export default defineConfig({
  root,
  appType: 'mpa',
  publicDir: false,
  resolve: {
    alias: [
      { find: 'react-native', replacement: 'react-native-web' },
      {
        find: /^copilot-chat-element\/(react-native.*)$/,
        replacement: join(root, 'src/adapters/$1/index.ts'),
      },
      { find: /^copilot-chat-element(\/.+)?$/, replacement: join(root, 'src$1/index.ts') },
    ],
    conditions: ['module', 'browser', 'production'],
  },
  // Finding a dependency late would reload the page in mid-conversation. Only CommonJS ones need listing.
  optimizeDeps: {
    noDiscovery: true,
    include: [
      'highlight.js/lib/core',
      'validate-color',
      'react',
      'react/jsx-dev-runtime',
      'react/jsx-runtime',
      'react-dom/client',
      'react-native-web',
    ],
  },
  // The static gallery works from any folder of any site.
  base: './',
  build: {
    outDir: 'demo/dist',
    target: 'es2022',
    // Lowered for older browsers, `light-dark()` would no longer follow the gallery's theme switch.
    cssTarget: 'chrome123',
    reportCompressedSize: false,
    rolldownOptions: {
      input: [
        'index.html',
        'demo/gallery/preview.html',
        'demo/trip-planner/index.html',
        'demo/react-native/index.html',
      ].map((page) => join(root, page)),
    },
  },
  server: {
    host: '127.0.0.1',
    cors: false,
    headers: { 'x-frame-options': 'SAMEORIGIN' },
    watch: { ignored: ['**/dist/**', '**/bench/**', '**/test/**'] },
  },
});

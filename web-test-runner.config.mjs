import { fileURLToPath } from 'node:url';
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import {
  chromiumArgs,
  findChromium,
  findFirefox,
  findHeadlessShell,
  wantsFirefox,
} from './test/support/browsers.js';
import { bundlePlugin } from './test/support/bundle-plugin.js';

// Puppeteer would otherwise be told of every request, and each test file loads hundreds of modules.
const launcher = (name, options) =>
  Object.assign(chromeLauncher({ launchOptions: { ...options, networkEnabled: false } }), { name });
const shell = findHeadlessShell();
const chromium = shell ? { executablePath: shell, headless: 'shell' } : { executablePath: findChromium() };
const tsconfig = fileURLToPath(new URL('tsconfig.json', import.meta.url));

const files = 'test/browser/**/*.test.{ts,tsx}';

/** The adapters' suites are the slowest, and what they test does not depend on the browser. */
const firefoxGroup = () => ({
  name: 'firefox',
  files: [files, '!**/test/browser/adapters/**'],
  browsers: [launcher('Firefox', { executablePath: findFirefox(), browser: 'firefox' })],
});

// A browser reports a resize that has to wait for the next frame as an error, although nothing is lost. Whether
// that happens depends on timing, so it must not fail whichever test is running.
const testRunnerHtml = (framework) => `<!doctype html>
  <html><head><script>
    addEventListener('error', (event) => {
      if (event.message?.startsWith('ResizeObserver loop')) event.stopImmediatePropagation();
    });
  </script></head>
  <body><script type="module" src="${framework}"></script></body></html>`;

// The runner adds the plugins of @web/test-runner-commands (keys, mouse, viewport, media) by itself.
export default {
  files,
  hostname: '127.0.0.1',
  nodeResolve: { browser: true },
  // Focus and real input need the page in front, and a small machine times out under more.
  concurrency: 1,
  concurrentBrowsers: 1,
  browsers: [launcher('Chromium', { ...chromium, args: chromiumArgs })],
  groups: wantsFirefox ? [firefoxGroup()] : [],
  testRunnerHtml,
  plugins: [bundlePlugin(), esbuildPlugin({ ts: true, target: 'es2022', tsconfig })],
  filterBrowserLogs: ({ args }) => !String(args[0]).startsWith('Lit is in dev mode'),
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 30_000 } },
};

// Where the browsers are and how to start them, for @web/test-runner and Playwright alike.
// Plain JavaScript, because the test runner's config loads it without a compiler.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const { env } = process;

/** `FIREFOX=1` runs the browser tests in Firefox as well. */
export const wantsFirefox = !['', '0'].includes(env.FIREFOX ?? '');

export const chromiumArgs = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  // No test may leave the machine: every other host fails to resolve.
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

export function onPath(command) {
  return (env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, command))
    .find(existsSync);
}

function find(variable, commands, places) {
  const chosen = env[variable];
  if (chosen && !existsSync(chosen)) throw new Error(`${variable} is "${chosen}", which does not exist.`);
  return chosen || [...commands.map(onPath), ...places].find((path) => path && existsSync(path));
}

const onWindows = (path) =>
  [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].map(
    (folder) => folder && join(folder, path),
  );

export function findChromium() {
  return find(
    'CHROME_PATH',
    ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'],
    [
      '/opt/google/chrome/chrome',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      ...onWindows('Google/Chrome/Application/chrome.exe'),
      chromium.executablePath(),
    ],
  );
}

/** Chromium without its windows and toolbars. It opens a page for a third of the CPU, so tests prefer it. */
export const findHeadlessShell = () => (env.CHROME_PATH ? undefined : onPath('chromium-headless-shell'));

export function findFirefox() {
  return find(
    'FIREFOX_PATH',
    ['firefox-esr', 'firefox'],
    ['/Applications/Firefox.app/Contents/MacOS/firefox', ...onWindows('Mozilla Firefox/firefox.exe')],
  );
}

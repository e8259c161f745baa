// Installs the browsers that the tests will ask for and cannot find.
import { spawnSync } from 'node:child_process';
import { findChromium, findFirefox, onPath, wantsFirefox } from '../test/support/browsers.js';

const run = (command, ...args) => spawnSync(command, args, { stdio: 'inherit' }).status === 0;

function installDebianPackage(name) {
  const root = process.getuid?.() === 0;
  if (!onPath('apt-get') || !(root || onPath('sudo'))) return;
  // `sudo -n` fails at once where it would ask for a password.
  const apt = [...(root ? [] : ['sudo', '-n']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  run(...apt, 'update');
  run(...apt, 'install', '-y', name, 'fonts-liberation');
}

function fail(message) {
  console.error(message);
  process.exit(1);
}

if (!findChromium()) {
  console.log('Found no Chrome or Chromium (CHROME_PATH, PATH, the usual places). Installing Chromium…');
  installDebianPackage('chromium');
  if (!findChromium()) run(process.execPath, 'node_modules/playwright-core/cli.js', 'install', 'chromium');
  if (!findChromium()) fail('Could not install Chromium. Install Chrome or Chromium, or set CHROME_PATH.');
}

if (wantsFirefox && !findFirefox()) {
  console.log('Found no Firefox (FIREFOX_PATH, PATH, the usual places). Installing it…');
  installDebianPackage('firefox-esr');
  if (!findFirefox()) fail('Could not install Firefox. Install it, or set FIREFOX_PATH.');
}

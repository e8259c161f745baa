// Runs `npm ci` unless node_modules already holds what the lock file names. Needs nothing but Node.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});

// A linked node_modules belongs to another checkout, and `npm ci` would empty it.
const linked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();
const installed = packagesIn('node_modules/.package-lock.json');
const current = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
);

if (!linked && !current) {
  console.log('Installing the packages of package-lock.json…');
  // No dependency needs its install script, and our own `prepare` would build for nothing.
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}

// Runs every *.test.ts(x) under a folder with node:test, whose own globs came after Node 20.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const [folder, ...flags] = process.argv.slice(2);
const files = readdirSync(folder, { recursive: true })
  .filter((file) => /\.test\.tsx?$/.test(file) && !file.includes('node_modules'))
  .map((file) => join(folder, file));

const args = ['--import', 'tsx', '--test', '--test-reporter=spec', ...flags, ...files];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;

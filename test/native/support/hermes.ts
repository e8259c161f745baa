import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { appRoot } from './metro.js';

const FOLDERS = {
  'linux x64': 'linux64-bin',
  'darwin x64': 'osx-bin',
  'darwin arm64': 'osx-bin',
  'win32 x64': 'win64-bin',
};
const folder = FOLDERS[`${process.platform} ${process.arch}`];

/** The reason to skip a test of Hermes, if there is one. */
export const withoutHermes = !folder && `Hermes is not published for ${process.platform} on ${process.arch}.`;

function withScript<T>(code: string, use: (file: string) => T): T {
  const directory = mkdtempSync(join(tmpdir(), 'hermes-'));
  try {
    const file = join(directory, 'script.js');
    writeFileSync(file, code);
    return use(file);
  } finally {
    rmSync(directory, { recursive: true });
  }
}

/** The bytecode of a script, from the compiler that React Native ships. */
export const compile = (code: string): Buffer =>
  withScript(code, (file) => {
    const compiler = join(appRoot, 'node_modules/hermes-compiler/hermesc', folder, 'hermesc');
    execFileSync(compiler, ['-emit-binary', '-O', '-w', '-out', `${file}.hbc`, file]);
    return readFileSync(`${file}.hbc`);
  });

/** The characters of each Unicode property that a script names, as the ranges of a character class. */
function unicodePropertiesIn(code: string): Record<string, string> {
  const names = new Set([...code.matchAll(/\\p\{([\w=]+)\}/g)].map(([, name]) => name));
  const characters = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit))
    .fill(' ', 0xd800, 0xe000)
    .join('');
  const escape = (unit: number): string => `\\u${unit.toString(16).padStart(4, '0')}`;
  const rangesOf = (name: string): string =>
    [...characters.matchAll(new RegExp(`\\p{${name}}+`, 'gu'))]
      .map(({ 0: range, index }) => `${escape(index)}-${escape(index + range.length - 1)}`)
      .join('');
  return Object.fromEntries([...names].map((name) => [name, rangesOf(name)]));
}

/** What a script prints under Hermes 0.12, which is the newest VM that npm has. */
export function run(code: string): string {
  const polyfills = readFileSync(join(appRoot, 'support/old-hermes.js'), 'utf8');
  const properties = `var unicodeProperties = ${JSON.stringify(unicodePropertiesIn(code))};`;
  const vm = join(appRoot, 'node_modules/hermes-engine-cli', folder, 'hermes');
  return withScript([properties, polyfills, code].join('\n'), (file) =>
    execFileSync(vm, ['-w', file], { encoding: 'utf8', timeout: 60_000 }),
  );
}

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import { samplesOf } from '../support/manual.js';

const read = (path) => readFileSync(path, 'utf8');
const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith('.md'),
);
const prose = (page) =>
  read(page)
    .replace(/^```[^]*?^```/gm, '')
    .replace(/`[^`\n]*`/g, (text) => text.replace(/[[\]]/g, ''));

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
}

/** Their JSX needs packages of its own. test/native type-checks the first page's, and test/vitest runs the second's. */
const JSX_CHECKED_ELSEWHERE = ['docs/react-native.md', 'docs/testing.md'];

/** Writes samples as a TypeScript project. It is inside the checkout, so that they can import the package by name. */
function writeProject(t, samples, config) {
  const folder = 'test/types/.samples';
  mkdirSync(folder, { recursive: true });
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, code] of samples) writeFileSync(join(folder, name), code);
  const files = samples.map(([name]) => name);
  const tsconfig = { extends: '../tsconfig.json', include: ['../samples.d.ts'], files, ...config };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(tsconfig));
  return folder;
}

describe('the manual', () => {
  it('has a manifest, a reference and an API report that match the source', () => {
    node('scripts/generate/index.js', '--check');
  });

  it('has samples that compile against the built package', (t) => {
    const samples = pages.flatMap((page) => {
      const languages = JSX_CHECKED_ELSEWHERE.includes(page)
        ? ['ts', 'tsx', 'js']
        : ['ts', 'tsx', 'js', 'jsx'];
      return Object.entries(samplesOf(page, languages)).map(([name, code]) => [
        `${basename(page, '.md')}.${name}`,
        `${code}\nexport {};\n`,
      ]);
    });
    assert.ok(samples.length > 10);
    const compilerOptions = { allowJs: true, checkJs: true };
    node('node_modules/typescript/bin/tsc', '-p', writeProject(t, samples, { compilerOptions }));
  });

  it('has Vue samples that compile, with their templates', (t) => {
    // These keep their names, because they import each other.
    const samples = pages.flatMap((page) => Object.entries(samplesOf(page, ['vue'])));
    assert.ok(samples.length > 3);
    const config = { compilerOptions: { jsx: 'preserve' }, vueCompilerOptions: { strictTemplates: true } };
    node('node_modules/vue-tsc/bin/vue-tsc.js', '-p', writeProject(t, samples, config));
  });

  it('has no broken link', () => {
    const slug = (heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-');
    for (const page of pages) {
      for (const [link, path, anchor] of prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
        const target = path ? join(dirname(page), path) : page;
        assert.ok(existsSync(target), `${page}: ${link}`);
        if (!anchor) continue;
        const anchors = [...read(target).matchAll(/^#+ (.*)/gm)].map(([, heading]) => slug(heading));
        assert.ok(anchors.includes(anchor), `${page}: ${link}`);
      }
    }
  });

  it('lists every page in the README', () => {
    for (const page of pages.slice(1)) assert.ok(read('README.md').includes(`(${page})`), page);
  });

  it('explains every error and warning code', () => {
    const text = read('docs/codes.md') + read('docs/repairs.md');
    const codes = [...read('src/protocol/problems.ts').matchAll(/^ +\| '([\w-]+)'/gm)].map(
      ([, code]) => code,
    );
    assert.ok(codes.length > 30);
    assert.deepEqual(
      codes.filter((code) => !text.includes(`\`${code}\``)),
      [],
    );
  });
});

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

describe('the manual', () => {
  it('has a manifest, a reference and an API report that match the source', () => {
    node('scripts/generate/index.js', '--check');
  });

  it('has samples that compile against the built package', (t) => {
    // They are written inside the project, so that they can import it by name.
    const folder = 'test/types/.samples';
    t.after(() => rmSync(folder, { recursive: true }));
    mkdirSync(folder, { recursive: true });
    const files = pages.flatMap((page) =>
      Object.entries(samplesOf(page, ['ts', 'tsx', 'js'])).map(([name, code]) => {
        const file = `${basename(page, '.md')}.${name}`;
        writeFileSync(join(folder, file), `${code}\nexport {};\n`);
        return file;
      }),
    );
    assert.ok(files.length > 10);
    const compilerOptions = { allowJs: true, checkJs: true };
    const config = { extends: '../tsconfig.json', compilerOptions, include: ['../samples.d.ts'], files };
    writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
    node('node_modules/typescript/bin/tsc', '-p', folder);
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

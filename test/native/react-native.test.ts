// The built package under React Native's own tools. No device or emulator is involved.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { runInNewContext } from 'node:vm';
import { tests as specExamples } from 'commonmark-spec';
import { parseMarkdown } from '../../src/markdown/parse/index.js';
import { samplesOf } from '../support/manual.js';
import { compile, run, withoutHermes } from './support/hermes.js';
import { appRoot, type Bundle, installPackage, projectRoot, startMetro } from './support/metro.js';

const MARKDOWN = `# A trip

**Two days** in *Oslo*, with \`code\`, ~~a strike~~, $x^2$, &copy; and [a link](https://example.com).[^1]

1. Fly
   - [x] Pack 🧳
2. See https://example.com/fjords, **「東京」**へ

| Day | Cost |
| --- | ---: |
| 1 | $40 |

> שלום עולם

\`\`\`js
const days = 2;
\`\`\`

[^1]: A note.
`;

/** Babel rewrites the parser's regular expressions, so every kind of syntax is compared. */
const SAMPLES = [
  '**Done 🎉** and *𠀀* and ~~gone 🚮~~',
  '`a` *b* ``c`d`` **e** [`f`](g) _h_',
  ...specExamples.map(({ markdown }) => markdown.replaceAll('→', '\t')),
];

const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));

let metro: Awaited<ReturnType<typeof startMetro>>;
before(async () => {
  installPackage();
  metro = await startMetro();
});
after(() => metro.stop());

function typeCheck(project: string): void {
  const tsc = join(projectRoot, 'node_modules/typescript/bin/tsc');
  const { stdout, status } = spawnSync(process.execPath, [tsc, '-p', project], { encoding: 'utf8' });
  assert.equal(status, 0, stdout);
}

it("the chat fits React Native's own types", () => typeCheck(appRoot));

it("the manual's samples fit the built package and React Native's types", (t) => {
  const folder = join(appRoot, '.samples');
  mkdirSync(folder, { recursive: true });
  t.after(() => rmSync(folder, { recursive: true }));
  const samples = Object.entries(samplesOf(join(projectRoot, 'docs/react-native.md'), ['jsx']));
  assert.ok(samples.length > 0);
  for (const [name, code] of samples) writeFileSync(join(folder, name), code);
  const config = {
    extends: '../tsconfig.json',
    compilerOptions: { allowJs: true, checkJs: true, noImplicitAny: false },
    include: ['*.jsx', '../support/samples.d.ts'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  typeCheck(folder);
});

describe('an app with the chat', () => {
  let app: Bundle;
  before(async () => {
    app = await metro.bundle('app/chat.jsx');
  });

  it('is bundled by Metro with its defaults, and holds nothing that needs a DOM', () => {
    assert.ok(app.files.some((file) => file.endsWith('react-native/chat/chat.js')));
    const forBrowsers = /node_modules\/(@lit|lit[\w-]*|react-dom|temml|@a2ui)\//;
    assert.deepEqual(
      app.files.filter((file) => forBrowsers.test(file)),
      [],
    );
  });

  it('is compiled by Hermes', { skip: withoutHermes }, (t) => {
    const bytecode = compile(app.code);
    assert.equal(bytecode.subarray(0, 8).toString('hex'), 'c61fbc03c103191f');
    t.diagnostic(`${bytecode.length} bytes of bytecode`);
  });
});

describe("a tool call and a streamed reply, in Metro's output", () => {
  let script: string;
  before(async () => {
    const { code } = await metro.bundle('app/reply.js');
    script = `Object.assign(globalThis, ${JSON.stringify({ markdown: MARKDOWN, samples: SAMPLES })});\n${code}`;
  });

  function check(printed: string): void {
    const { errors, result, updates, blocks, trees } = JSON.parse(printed);
    assert.deepEqual(errors, []);
    assert.equal(result, '5');
    assert.ok(updates > 20, `The reply came in ${updates} updates.`);
    assert.deepEqual(blocks, asJson(parseMarkdown(MARKDOWN)));
    SAMPLES.forEach((sample, index) => assert.deepEqual(trees[index], asJson(parseMarkdown(sample)), sample));
  }

  it("give the source's result under Node, with no polyfills", async () => {
    const globals = {
      setTimeout,
      clearTimeout,
      setInterval,
      clearInterval,
      console,
      crypto,
      performance,
      AbortController,
      TextDecoder,
      URL,
    };
    check(await new Promise((print) => runInNewContext(script, { ...globals, print })));
  });

  it("give the source's result under the Hermes VM", { skip: withoutHermes }, () => check(run(script)));
});

// A program that was written against release 1.0.0 keeps compiling and working. Run `npm run build` first.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { manifest } from '../../scripts/generate/manifest.js';
import { entriesOf, findLosses } from '../support/released-api/compare-packages.js';

const RELEASE = resolve('test/fixtures/release-1.0.0');
const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

describe('the released API', () => {
  it('has lost no entry point', () => {
    const { exports } = readJson('package.json');
    const released = Object.keys(readJson(join(RELEASE, 'package.json')).exports);
    assert.deepEqual(
      released.filter((entry) => !exports[entry]),
      [],
    );
  });

  it('has lost or narrowed no name, member or signature', () => {
    const released = { ...entriesOf(RELEASE), global: join(RELEASE, 'types/augmentations.d.ts') };
    const built = { ...entriesOf('.'), global: resolve('test/support/released-api/augmentations.d.ts') };
    assert.deepEqual(findLosses(released, built), []);
  });

  it('has lost no attribute, member, event, slot, part, token or state', () => {
    const released: Record<string, Record<string, string[]>> = readJson(join(RELEASE, 'elements.json'));
    const { declarations } = manifest().modules[0];
    const lost = Object.entries(released).flatMap(([tag, lists]) => {
      const element = declarations.find(({ tagName }) => tagName === tag);
      return Object.entries(lists).flatMap(([list, names]) =>
        names
          .filter((name) => !element?.[list]?.some((item) => item.name === name))
          .map((name) => `${tag} ${list} "${name}"`),
      );
    });
    assert.deepEqual(lost, []);
  });
});

/** An edit to one of the released declaration files. */
type Edit = [file: string, from: string | RegExp, to: string];

const BREAKS: Record<string, { edit: Edit; loss: string }> = {
  'a removed export': {
    edit: ['testing/index', /\breadRecording\b/, 'readRecording as read'],
    loss: './testing readRecording: is gone',
  },
  'a removed method': {
    edit: ['elements/chat', 'retry(): void;', ''],
    loss: '. CopilotChat.retry: is gone',
  },
  'a removed optional field': {
    edit: ['adapter/configs', 'followUp?: boolean;', ''],
    loss: './react useFrontendTool(tool).followUp: is gone',
  },
  'a narrowed parameter of a method': {
    edit: ['core/conversation', 'openThread(id: string | undefined)', 'openThread(id: string)'],
    loss: './core Conversation.openThread(id): no longer takes undefined',
  },
  'a narrowed property': {
    edit: ['elements/chat', " | 'sidebar'", ''],
    loss: '. CopilotChat.layout: no longer takes "sidebar"',
  },
  'a narrowed setter': {
    edit: ['elements/chat', 'id: string | null | undefined', 'id: string | undefined'],
    loss: '. CopilotChat.threadId: no longer takes null',
  },
  'a new required parameter': {
    edit: ['core/conversation', 'newThread(): void', 'newThread(title: string): void'],
    loss: './core Conversation.newThread(title): is new, and required',
  },
  'a new required option': {
    edit: ['adapter/interrupts', 'renderInChat?: boolean;', '$& priority: number;'],
    loss: './vue useInterrupt(config).priority: is new, and required',
  },
  'a widened result': {
    edit: ['core/props', "ChatStatus = 'idle'", "$& | 'paused'"],
    loss: './core Conversation.status: may now be "paused"',
  },
  "a Vue component's removed slot": {
    edit: ['elements/surface', '"footer"', '"bottom"'],
    loss: './vue CopilotChat().$slots.footer: is gone',
  },
  'a key that a mapped type has lost': {
    edit: ['elements/labels', 'thumbsUp: string;', ''],
    loss: '. Labels.thumbsUp: is gone',
  },
  'a prop that a card no longer gets': {
    edit: ['angular/types', 'toolCallId: string;', ''],
    loss: './angular AngularToolCall.toolCallId: is gone',
  },
};

const ADDITIONS: Edit[] = [
  ['protocol/problems', 'ErrorCode = ', "$&'new-error' | "],
  ['protocol/problems', 'WarningCode = ', "$&'new-warning' | "],
  ['elements/chat', 'retry(): void;', 'retry(options?: object): void; undo(): void;'],
  ['elements/chat', " | 'sidebar'", "$& | 'sheet'"],
  ['elements/events', "'copilot-error':", "'copilot-new': Event; $&"],
  ['adapter/configs', 'followUp?: boolean;', '$& title?: string;'],
  ['adapter/agent-store', 'retry(): void;', '$& undo(): void;'],
];

describe('the comparison with the release', () => {
  const folder = mkdtempSync(join(tmpdir(), 'copilot-chat-'));
  let losses: string[];

  function lossesAfter(name: string, edits: Edit[]) {
    const copy = join(folder, name);
    cpSync(RELEASE, copy, { recursive: true });
    for (const [file, from, to] of edits) {
      const path = join(copy, `types/${file}.d.ts`);
      const text = readFileSync(path, 'utf8');
      assert.notEqual(text.replace(from, to), text, `${file} has no ${from}`);
      writeFileSync(path, text.replace(from, to));
    }
    return findLosses(entriesOf(RELEASE), entriesOf(copy));
  }

  before(() => {
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
    const edits = Object.values(BREAKS).map(({ edit }) => edit);
    losses = lossesAfter('broken', edits);
  });
  after(() => rmSync(folder, { recursive: true }));

  for (const [name, { loss }] of Object.entries(BREAKS)) {
    it(`finds ${name}`, () => assert.ok(losses.includes(loss), losses.join('\n')));
  }

  it('allows new codes, members, options and events', () => {
    assert.deepEqual(lossesAfter('extended', ADDITIONS), []);
  });
});

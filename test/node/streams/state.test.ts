import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { activity, activityPatch, args, end, patch, run, start, state, text } from '../wire/events.js';
import { activityOf, converse, propsOf, transcript } from '../wire/harness.js';

describe('state', () => {
  it('goes both ways, and the parts that did not change keep their identity', async () => {
    const seen: Record<string, unknown>[] = [];
    const { chat, send } = converse(
      run(patch({ op: 'add', path: '/list/-', value: 2 }), state({ list: [1, 2], user: { name: 'Bo' } })),
    );
    const own = Object.freeze({ list: Object.freeze([1]), user: { name: 'Ada' } });
    chat.on('state', (value) => seen.push(value));
    chat.state = own;
    assert.deepEqual((await send()).state, own);
    assert.equal(seen[1]!.user, seen[0]!.user);
    assert.equal(seen[2]!.list, seen[1]!.list);
    assert.deepEqual(seen[0], own);
    assert.deepEqual((await send()).state, { list: [1, 2], user: { name: 'Bo' } });
  });

  it('keeps what a patch writes again, and reports no change if that is all', async () => {
    const seen: any[] = [];
    const { chat, send } = converse(
      run(
        state({ user: { name: 'Ada', tags: ['a'] }, list: [{ n: 1 }] }),
        patch({ op: 'replace', path: '/list/0', value: { n: 1 } }),
        patch({ op: 'add', path: '/user', value: { name: 'Ada', tags: ['a'] } }),
        patch({ op: 'replace', path: '', value: { user: { name: 'Bo', tags: ['a'] }, list: [{ n: 1 }] } }),
      ),
    );
    chat.on('state', (value) => seen.push(value));
    await send();
    assert.deepEqual(
      seen.map(({ user }) => user.name),
      ['Ada', 'Bo'],
    );
    assert.equal(seen[1].user.tags, seen[0].user.tags);
    assert.equal(seen[1].list, seen[0].list);
  });

  it('does not look at the other items of a list to patch one', async () => {
    let reads = 0;
    const { chat, send } = converse(
      run(state({ list: [0, { n: 1 }] }), patch({ op: 'replace', path: '/list/0', value: 1 })),
    );
    // Copying the list reads the item once. Any further read would be a comparison.
    const stop = chat.on('state', ({ list }: any) => {
      const item = list[1];
      const get = () => {
        reads++;
        return item;
      };
      Object.defineProperty(list, 1, { get, enumerable: true });
      stop();
    });
    await send();
    assert.deepEqual([chat.state.list, reads], [[1, { n: 1 }], 1]);
  });

  it('takes all six operations', async () => {
    const { chat, send, warnings } = converse(
      run(
        state({ a: { x: 1, y: null }, list: [1, 2, 3], 'b/~': 0, gone: 1 }),
        patch(
          { op: 'test', path: '/a', value: { y: null, x: 1 } },
          { op: 'add', path: '/list/1', value: 9 },
          { op: 'remove', path: '/gone' },
          { op: 'replace', path: '/b~1~0', value: null },
          { op: 'copy', from: '/a/y', path: '/copy' },
          { op: 'move', from: '/list/0', path: '/list/-' },
        ),
      ),
    );
    await send();
    assert.deepEqual(
      [chat.state, warnings],
      [{ a: { x: 1, y: null }, list: [9, 2, 3, 1], 'b/~': null, copy: null }, []],
    );
  });

  const repaired: [string, object[], object, string[]][] = [
    [
      'adds a key that a patch replaces',
      [{ op: 'replace', path: '/steps', value: [1] }],
      { o: {}, steps: [1] },
      ['patch-repaired'],
    ],
    [
      'applies the rest of a patch that has an unknown operation',
      [
        { op: 'increment', path: '/n' },
        { op: 'add', path: '/n', value: 5 },
      ],
      { o: {}, n: 5 },
      ['patch-repaired'],
    ],
    ['takes "-" for a key in an object', [{ op: 'add', path: '/o/-', value: 1 }], { o: { '-': 1 } }, []],
    ['moves to a key named "-"', [{ op: 'move', from: '/o', path: '/-' }], { '-': {} }, []],
  ];
  for (const [name, operations, expected, warned] of repaired) {
    it(name, async () => {
      const { chat, send, warnings } = converse(run(state({ o: {} }), patch(...operations)));
      await send();
      assert.deepEqual([chat.state, warnings], [expected, warned]);
    });
  }

  for (const value of [null, false, 0]) {
    it(`takes a snapshot of ${value}, and sends it back`, async () => {
      const { chat, send, warnings } = converse(run(state({ n: 3 }), state(value)));
      await send();
      const bound = chat.state;
      chat.state = bound;
      assert.deepEqual([chat.state, warnings, (await send()).state], [value, [], value]);
    });
  }

  const bad = [
    { op: 'replace', path: '/missing/deeper', value: 1 },
    { op: 'replace', path: '/list/1', value: 1 },
    { op: 'remove', path: '/missing' },
    { op: 'add', path: '/missing/deeper', value: 1 },
    { op: 'add', path: '/list/5', value: 1 },
    { op: 'add', path: '/list/01', value: 1 },
    { op: 'replace', path: '/list/length', value: 0 },
    { op: 'add', path: '/n/x', value: 1 },
    { op: 'add', path: 'n', value: 1 },
    { op: 'add', path: '/n' },
    { op: 'test', path: '/n', value: 1 },
    { op: 'move', from: '/list', path: '/list/0' },
    null,
    { op: 'add', path: '/__proto__/polluted', value: 1 },
    { op: 'add', path: '/__proto__', value: { polluted: 1 } },
    { op: 'add', path: '/constructor/prototype/polluted', value: 1 },
    { op: 'copy', from: '/constructor', path: '/n' },
  ];
  for (const operation of bad) {
    it(`skips the whole of a patch with ${JSON.stringify(operation)}`, async () => {
      const { chat, send, warnings } = converse(
        run(patch({ op: 'replace', path: '/n', value: 2 }, operation)),
      );
      chat.state = { n: 1, list: [0] };
      const before = chat.state;
      await send();
      assert.equal(chat.state, before);
      assert.deepEqual([before, warnings, chat.failure], [{ n: 1, list: [0] }, ['patch-failed'], undefined]);
      assert(!('polluted' in {}));
    });
  }

  it('keeps a key named __proto__ as data, in state, metadata and arguments', async () => {
    const json = '{"__proto__":{"polluted":1},"n":1}';
    const values: unknown[] = [];
    const { chat, send } = converse(
      run(
        state(JSON.parse(json)),
        patch({ op: 'replace', path: '/n', value: 1 }),
        { ...start('c', 't'), metadata: JSON.parse(json) },
        args('c', json),
        () => values.push(propsOf(chat, 'c').args),
        end('c'),
      ),
    );
    await send();
    for (const value of [...values, chat.state, propsOf(chat, 'c').args, chat.call('c')!.wire.metadata])
      assert.deepEqual(value, JSON.parse(json));
    assert(!('polluted' in {}));
  });
});

describe('an activity', () => {
  it('is replaced or patched in place, all or nothing, and is live until its run ends', async () => {
    const contents: Record<string, unknown>[] = [];
    const look = () => {
      assert(activityOf(chat, 'a').live);
      contents.push(activityOf(chat, 'a').content);
    };
    const { chat, send, warnings } = converse(
      run(
        activity('a', { done: { n: 1 }, todo: [] }),
        text('m', 'A'),
        look,
        activityPatch('a', { op: 'add', path: '/todo/-', value: 1 }),
        look,
        activityPatch('a', { op: 'remove', path: '/done' }, { op: 'remove', path: '/missing' }),
        activity('a', {}, { replace: false }),
        look,
        activity('a', { done: { n: 1 } }),
        activityPatch('unknown'),
        look,
      ),
    );
    await send();
    assert.deepEqual(
      contents.map(({ todo }) => todo),
      [[], [1], [1], undefined],
    );
    assert.equal(new Set(contents.map(({ done }) => done)).size, 1);
    assert.deepEqual(transcript(chat), ['user: Hi', 'activity: plan', 'assistant: A']);
    assert.deepEqual([warnings, activityOf(chat, 'a').live], [['patch-failed', 'missing-start'], false]);
  });
});

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { Message, RunAgentInput } from '../../../src/headless/index.js';
import {
  activity,
  args,
  assistant,
  call,
  content,
  end,
  FINISHED,
  reasoning,
  result,
  run,
  snapshot,
  start,
  STARTED,
  text,
  textEnd,
  textStart,
  tool,
} from '../wire/events.js';
import { converse, propsOf, transcript } from '../wire/harness.js';
import { encrypted, userOf } from './support.js';

describe('a snapshot of the messages', () => {
  /** A reply whose events are followed by a snapshot of the user's message and these. */
  const thenSnapshot =
    (events: unknown[], ...messages: unknown[]) =>
    (input: RunAgentInput) =>
      run(events.flat(), snapshot(userOf(input), ...messages));

  it('renames messages without replacing their rows or cards', async () => {
    const renamed = assistant('resp_1', 'A', ['c1', 'form', '{"a": 1}']);
    let before: unknown[] = [];
    const rows = () => [...chat.entries, propsOf(chat, 'c1').args];
    const { chat, send, sentBack } = converse((input) =>
      run(
        text('lc_run--1', 'A'),
        call('c1', 'form', '{"a":1}', 'lc_run--1'),
        () => (before = rows()),
        snapshot({ ...userOf(input), id: 'u' }, renamed),
      ),
    );
    await send();
    assert.equal(before.length, 4);
    rows().forEach((row, i) => assert.equal(row, before[i]));
    assert.deepEqual(await sentBack(), [
      assistant('resp_1', 'A', ['c1', 'form', '{"a":1}']),
      tool('c1', '', 'c1-result'),
    ]);
    assert.equal(chat.messages[0]!.id, 'u');
  });

  it('leaves what it omits on screen, except text, and none of it is sent or run', async () => {
    const { chat, send, sentBack, handle } = converse(
      thenSnapshot(
        [reasoning('r', 'Hm'), text('draft', 'Gone'), call('c', 't'), activity('a', {})],
        assistant('m', 'Kept'),
      ),
    );
    const ran = handle('t');
    await send();
    assert.deepEqual(transcript(chat), [
      'user: Hi',
      'reasoning: Hm',
      't {} cancelled',
      'activity: plan',
      'assistant: Kept',
    ]);
    assert.deepEqual(
      chat.messages.map(({ role }) => role),
      ['user', 'reasoning', 'assistant', 'activity', 'assistant'],
    );
    assert.deepEqual([await sentBack(), ran], [[assistant('m', 'Kept')], []]);
  });

  for (const [name, rest, rows] of [
    ['is stopped', [{ ...FINISHED, outcome: { type: 'cancelled' } }], ['assistant: Half (cut off)']],
    ['goes on with it', [content('m', ' more'), textEnd('m'), FINISHED], ['assistant: Half more']],
    ['finishes without it', [textEnd('m'), FINISHED], []],
  ] as const) {
    it(`that omits an unfinished reply leaves ${rows.length ? 'it' : 'nothing'} if the run ${name}`, async () => {
      const half = [STARTED, textStart('m'), content('m', 'Half')];
      const { chat, send } = converse((input) => [...half, snapshot(userOf(input)), ...rest]);
      await send();
      assert.deepEqual(transcript(chat).slice(1), rows);
    });
  }

  it("takes omitted cards away with the user's message before them", async () => {
    const { chat, send } = converse(run(call('c', 't'), activity('a', {})), ({ messages }) =>
      run(snapshot(messages.at(-1))),
    );
    await send();
    await send('More');
    assert.deepEqual(transcript(chat), ['user: More']);
  });

  it('removes the activities that the server claims', async () => {
    const claiming = (types: unknown) => (input: RunAgentInput) =>
      run(activity('a', {}), activity('b', {}, { activityType: 'map' }), {
        ...snapshot(userOf(input)),
        metadata: { '@ag-ui/client': { authoritativeActivityTypes: types } },
      });
    for (const [types, rows] of [
      [['plan'], ['activity: map']],
      [null, []],
    ]) {
      const { chat, send } = converse(claiming(types));
      await send();
      assert.deepEqual(transcript(chat).slice(1), rows);
    }
  });

  it('completes a call, and adds calls that were never streamed, which run', async () => {
    const { chat, send, handle } = converse(
      thenSnapshot(
        [call('a', 'search')],
        assistant('m', undefined, ['a', 'search', '{}'], ['b', 't', '{"n":1}']),
        tool('a', 'found'),
      ),
    );
    const ran = handle('t');
    await send();
    assert.deepEqual(
      [transcript(chat).slice(1, 3), ran],
      [['search {} -> found', 't {"n":1} -> done'], [{ n: 1 }]],
    );
  });

  it('keeps the same call of two turns apart, each with its own result', async () => {
    const reply = (id: string) => (input: RunAgentInput) =>
      run(
        call('c', 't', '{}', id),
        result('c', id, `r-${id}`),
        snapshot(...input.messages, assistant(id, undefined, ['c', 't', '{}']), {
          ...tool('c', id),
          id: `r-${id}`,
        }),
      );
    const { send, sentBack } = converse(reply('first'), reply('second'));
    await send();
    await send();
    const results = (await sentBack()).filter(({ role }) => role === 'tool');
    assert.deepEqual(
      results.map(({ content }) => content),
      ['first', 'second'],
    );
  });

  it('that gives the id of reasoning to a reply does not make an echoed request double either', async () => {
    const clash = thenSnapshot(
      [reasoning('m', 'Hm'), encrypted('message', 'm', 'x')],
      assistant('m', 'Said'),
    );
    const echo = (input: RunAgentInput) => [{ ...STARTED, input }, ...text('next', 'Fine'), FINISHED];
    const { chat, send } = converse(clash, echo);
    await send();
    await send();
    assert.deepEqual(transcript(chat), [
      'user: Hi',
      'reasoning: Hm',
      'assistant: Said',
      'user: Hi',
      'assistant: Fine',
    ]);
  });

  it('runs no call from before the last message of the user', async () => {
    const { send, handle } = converse((input) =>
      run(snapshot(assistant('old', undefined, ['c', 't', '{}']), userOf(input))),
    );
    const ran = handle('t');
    await send();
    await send();
    assert.deepEqual(ran, []);
  });

  it('gets the observed result for a call that it holds without one', async () => {
    const held = assistant('m', undefined, ['c', 't', '{}']);
    const { send, sentBack, handle } = converse(run(call('c', 't', '{}', 'm')), thenSnapshot([], held));
    const ran = handle('t');
    await send();
    assert.deepEqual([await sentBack(), ran.length], [[held, tool('c', 'done', 'c-result')], 1]);
  });

  it('cannot have a call run again by taking it away and bringing it back', async () => {
    const back = (input: RunAgentInput) =>
      snapshot(userOf(input), assistant('m', undefined, ['c', 't', '{}']));
    for (const again of [back, () => call('c', 't')]) {
      const { send, handle } = converse(run(call('c', 't')), (input) => run(snapshot(), again(input)));
      const ran = handle('t');
      await send();
      assert.equal(ran.length, 1);
    }
  });

  it('does not disturb a call that is streaming, but stands in for arguments that never come', async () => {
    const midway =
      (json: string, ...rest: unknown[]) =>
      (input: RunAgentInput) =>
        run(
          start('c', 't'),
          args('c', '{"a"'),
          snapshot(userOf(input), assistant('m', undefined, ['c', 't', json])),
          ...rest,
        );
    for (const reply of [midway('{}', args('c', ':1}'), end('c')), midway('{"a":1}')]) {
      const { send, handle } = converse(reply);
      const ran = handle('t');
      await send();
      assert.deepEqual(ran, [{ a: 1 }]);
    }
  });

  it('keeps the stretches of a message apart, and an encrypted value that it does not repeat', async () => {
    const events = [
      reasoning('r', 'Hm'),
      encrypted('message', 'r', 'sealed'),
      text('m', 'A'),
      call('c', 't', '{}', 'm'),
      text('m', 'B'),
    ];
    const { chat, send, sentBack } = converse(
      thenSnapshot(
        events,
        { id: 'r', role: 'reasoning', content: 'Hm' },
        assistant('m', 'AB', ['c', 't', '{}']),
      ),
    );
    await send();
    assert.deepEqual(transcript(chat).slice(2), ['assistant: A', 't {} -> ', 'assistant: B']);
    assert.equal(((await sentBack())[0] as { encryptedValue?: string }).encryptedValue, 'sealed');
  });

  it('is made valid, whatever it holds', async () => {
    const photo = { type: 'binary', mimeType: 'image/png', data: 'AA==', filename: 'a.png' };
    const { chat, send, sentBack, warnings } = converse(
      thenSnapshot(
        [],
        tool('c', 'early'),
        { ...assistant('m', undefined, ['c', 't', '{"cut']), content: null, name: null },
        assistant('n', 'Twice'),
        assistant('n', 'Twice'),
        tool('nobody', 'lost'),
        { id: 'x', role: 'wizard' },
        { id: 'n', role: 'user', content: [photo], toolCalls: [] },
      ),
      (input) => [{ ...STARTED, input }, ...text('f', 'Fine'), FINISHED],
    );
    await send();
    const rows = chat.entries.length;
    assert.deepEqual(await sentBack(), [
      assistant('m', undefined, ['c', 't', '{}']),
      tool('c', 'early'),
      assistant('n', 'Twice'),
      {
        id: 'n-2',
        role: 'user',
        content: [
          {
            type: 'image',
            source: { type: 'data', value: 'AA==', mimeType: 'image/png' },
            metadata: { filename: 'a.png' },
          },
        ],
      },
    ]);
    assert.deepEqual([warnings, chat.entries.length], [['malformed-message'], rows + 2]);
  });

  it('changes no message that it repeats', async () => {
    let before: Message[] = [];
    const { chat, send } = converse(
      run(text('m', 'A'), call('c', 't', '{}', 'm'), result('c', 'ok')),
      ({ messages }) => run(() => (before = chat.messages), snapshot(...messages)),
    );
    await send();
    await send();
    assert.equal(chat.messages, before);
  });
});

describe('the outgoing history', () => {
  it('gives a call without a result the same filler each time, and leaves blank replies out', async () => {
    const { send, sentBack } = converse(run(textStart('blank'), textEnd('blank'), call('c', 't', '')));
    await send();
    const expected = [assistant('c', undefined, ['c', 't', '{}']), tool('c', '', 'c-result')];
    assert.deepEqual(await sentBack(), expected);
    assert.deepEqual((await sentBack()).slice(0, 2), expected);
  });

  it("puts the results of a host's messages behind their calls", async () => {
    const { chat, send } = converse();
    chat.messages = [
      assistant('m', 'A', ['a', 't', '[1]'], ['b', 't', '{}']),
      { id: 'u', role: 'user', content: 'Well?' },
      tool('b', 'late'),
      tool('nobody', 'lost'),
    ];
    const { messages } = await send();
    assert.deepEqual(
      messages.slice(0, -1).map(({ id }) => id),
      ['m', 'a-result', 'r-b', 'u'],
    );
  });
});

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import {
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
  state,
  text,
  textEnd,
  textStart,
  tool,
} from '../wire/events.js';
import { converse, propsOf, transcript, until } from '../wire/harness.js';
import { userOf, shows } from './support.js';

describe('repairs', () => {
  shows(
    'the thinking events of 0.x are reasoning',
    run(
      { type: 'THINKING_START', title: 'Plan' },
      ['A', 'B'].flatMap((delta) => [
        { type: 'THINKING_TEXT_MESSAGE_START' },
        { type: 'THINKING_TEXT_MESSAGE_CONTENT', delta },
        { type: 'THINKING_TEXT_MESSAGE_END' },
      ]),
      { type: 'THINKING_END' },
    ),
    ['reasoning: A', 'reasoning: B'],
    ['legacy-event'],
  );
  shows(
    'reasoning may claim to be the assistant',
    run(
      { type: 'REASONING_MESSAGE_START', messageId: 'r', role: 'assistant' },
      reasoning('r', 'Hm').slice(2),
    ),
    ['reasoning: Hm'],
  );
  for (const parent of [null, '', undefined]) {
    shows(
      `a call whose parent is ${JSON.stringify(parent)} gets a message of its own`,
      run(text('m', 'A'), call('c', 't', '{}', parent), result('c', 'ok')),
      ['assistant: A', 't {} -> ok'],
      parent === null ? ['null-field'] : [],
      [assistant('m', 'A'), assistant('c', undefined, ['c', 't', '{}']), tool('c', 'ok')],
    );
  }
  shows(
    'null is absent in every field',
    [
      { ...STARTED, input: null, parentRunId: null },
      textStart('m', { role: null, name: null, metadata: null, timestamp: null }),
      content('m', null),
      content('m', 'A'),
      textEnd('m'),
      { type: 'RUN_FINISHED', outcome: null, result: null },
    ],
    ['assistant: A'],
    ['null-field'],
    [assistant('m', 'A')],
  );
  shows(
    'unknown and malformed events are skipped',
    run({ type: 'NOVEL' }, { type: 'OTHER' }, 7, null, { no: 'type' }, text('m', 'A')),
    ['assistant: A'],
    ['unknown-event', 'malformed-event'],
  );
  shows(
    'a newer protocol is read as far as it is known',
    [{ ...STARTED, protocolVersion: '1.1' }, ...text('m', 'A'), FINISHED],
    ['assistant: A'],
    ['newer-protocol'],
  );
  shows(
    'a run need not be started, and may be started twice',
    [...text('a', 'A'), STARTED, STARTED, ...text('b', 'B'), FINISHED],
    ['assistant: A', 'assistant: B'],
  );
  shows('text after the end of the run is shown', [...run(), ...text('m', 'Late')], ['assistant: Late']);
  shows(
    'ids may be missing',
    run(text(undefined, 'A'), text('', 'B'), call(undefined, 't'), result('', 'ok')),
    ['assistant: A', 'assistant: B', 't {} -> ok'],
    ['missing-id'],
  );
  shows('ids may be numbers', run(text(1, 'A')), ['assistant: A'], [], [assistant('1', 'A')]);
  shows('content needs no start', run(content('m', 'A'), textEnd('m')), ['assistant: A'], ['missing-start']);
  shows(
    'content may name another id than its start',
    run(textStart('a'), content('b', 'A'), textEnd('b'), textEnd('a'), textEnd('z')),
    ['assistant: A'],
    ['missing-start', 'wrong-id'],
    [assistant('b', 'A')],
  );
  shows(
    'arguments and a result may come before the start',
    run(result('c', 'ok'), args('c', '{"a":1}'), start('c', 't'), end('c')),
    ['t {"a":1} -> ok'],
    ['orphan-result', 'missing-start'],
  );
  shows(
    'arguments may come after their end',
    run(start('c', 't'), args('c', '{"a"'), end('c'), args('c', ':1}'), end('c')),
    ['t {"a":1} -> '],
    ['content-after-end'],
  );
  shows(
    'arguments may be an object',
    run(start('c', 't'), args('c', { a: 1 }), end('c'), result('c', { b: 2 })),
    ['t {"a":1} -> {"b":2}'],
  );
  shows(
    'a call may lack its name',
    run(start('c', undefined), end('c')),
    ['unknown {} -> '],
    ['malformed-event'],
  );
  shows('a message may come inside a call', run(start('c', 't'), text('m', 'A'), end('c')), [
    't {} -> ',
    'assistant: A',
  ]);
  shows(
    'text that goes on after a card is shown below it',
    run(text('m', 'A'), start('c', 't', 'm'), content('m', 'B')),
    ['assistant: A', 't {} -> ', 'assistant: B'],
    ['content-after-end', 'missing-end'],
    [assistant('m', 'AB', ['c', 't', '{}']), tool('c', '', 'c-result')],
  );
  shows(
    'a run may finish with a message open',
    run(textStart('m'), content('m', 'A')),
    ['assistant: A'],
    ['missing-end'],
  );
  shows(
    'a text id that is used again is shown where it arrived, and sent once',
    run(
      text('m1', 'A'),
      call('c1', 't', '{"n":1}', 'm1'),
      result('c1', 'one'),
      text('m1-t', 'B'),
      call('c2', 't', '{"n":2}', 'm1-t'),
      result('c2', 'two'),
      text('m1-t', 'C'),
    ),
    ['assistant: A', 't {"n":1} -> one', 'assistant: B', 't {"n":2} -> two', 'assistant: C'],
    ['reused-id'],
    [
      assistant('m1', 'A', ['c1', 't', '{"n":1}']),
      tool('c1', 'one'),
      assistant('m1-t', 'BC', ['c2', 't', '{"n":2}']),
      tool('c2', 'two'),
    ],
  );
  shows(
    'reasoning gives its id up to the reply that shares it',
    run(reasoning('m', 'Hm'), text('m', 'A'), call('c', 't', '{}', 'm'), result('c', 'ok')),
    ['reasoning: Hm', 'assistant: A', 't {} -> ok'],
    ['wrong-id'],
    [{ id: 'm-2', role: 'reasoning', content: 'Hm' }, assistant('m', 'A', ['c', 't', '{}']), tool('c', 'ok')],
  );
  shows(
    'results give up an id that is taken',
    run(call('a', 'x', '{}', 'm'), call('b', 'y', '{}', 'm'), result('a', '1', 'm'), result('b', '2', 'm')),
    ['x {} -> 1', 'y {} -> 2'],
    [],
    [
      assistant('m', undefined, ['a', 'x', '{}'], ['b', 'y', '{}']),
      tool('a', '1', 'a-result'),
      tool('b', '2', 'b-result'),
    ],
  );
  shows(
    'a call that is started twice begins its arguments afresh',
    run(start('c', 't'), args('c', '{"a'), call('c', 't', '{"b":1}')),
    ['t {"b":1} -> '],
    ['duplicate-call'],
  );
  shows(
    'a call that is sent again with other arguments takes those',
    run(call('c', 't', '{"a":1}'), call('c', 't', '{"a":2}')),
    ['t {"a":2} -> '],
    ['duplicate-call'],
  );
  shows(
    'an id that has its result may be used for another call',
    run(call('c', 't', '{"a":1}'), result('c', 'one'), call('c', 't', '{"a":2}'), result('c', 'two')),
    ['t {"a":1} -> one', 't {"a":2} -> two'],
    ['reused-id'],
  );
  shows(
    'a result that is sent again replaces the first',
    run(call('c', 't'), result('c', 'soon'), result('c', 'done')),
    ['t {} -> done'],
  );

  it('keeps a reply and its calls out of the message of the user whose id they name', async () => {
    const { chat, send, sentBack, warnings } = converse((input) =>
      run(text(userOf(input).id, 'A'), call('c', 't', '{}', userOf(input).id)),
    );
    await send();
    assert.deepEqual(transcript(chat), ['user: Hi', 'assistant: A', 't {} -> ']);
    assert.deepEqual(warnings, ['wrong-id']);
    await sentBack();
  });

  it("does not repeat a user's message that is streamed back", async () => {
    const { chat, send } = converse((input) =>
      run(textStart(userOf(input).id, { role: 'user' }), text(userOf(input).id, 'Hi').slice(1)),
    );
    await send();
    assert.deepEqual(transcript(chat), ['user: Hi']);
  });

  it('keeps a call out of a reply of an earlier turn', async () => {
    const { send, sentBack } = converse(run(text('m', 'A')), run(call('c', 't', '{}', 'm')));
    await send();
    await send('Again');
    assert.deepEqual(
      (await sentBack()).map(({ role }) => role),
      ['assistant', 'user', 'assistant', 'tool'],
    );
  });

  it('runs a call that is sent twice once, in one run or in two', async () => {
    const { chat, send, handle, requests } = converse(
      run(call('c', 't', '{"a":1}'), call('c', 't', '{ "a": 1 }')),
      run(call('c', 't', '{"a":1}')),
    );
    const ran = handle('t');
    await send();
    assert.deepEqual([ran, requests.length], [[{ a: 1 }], 2]);
    assert.deepEqual(transcript(chat), ['user: Hi', 't {"a":1} -> done']);
  });

  it('runs a call that the model makes again after Retry, under the same id', async () => {
    const { chat, send, handle } = converse(
      [STARTED, ...call('c', 't', '{}', 'm1'), { type: 'RUN_ERROR', message: 'No' }],
      run(call('c', 't', '{}', 'm2')),
    );
    const ran = handle('t');
    await send();
    await chat.retry();
    await until(() => chat.status === 'idle');
    assert.deepEqual(transcript(chat).slice(1), ['t {} failed', 't {} -> done', 'assistant: Fine']);
    assert.equal(ran.length, 1);
  });

  for (const [name, again] of [
    ['in its old message', call('c', 't', '{}', 'm1')],
    ['before a reply', [...call('c', 't', '{}', 'm2'), ...text('m3', 'Sorry')]],
    ['with a result', [...call('c', 't', '{}', 'm2'), result('c', 'Error: No')]],
  ] as const) {
    it(`does not run a failed call that is streamed again ${name}`, async () => {
      const { chat, send } = converse(run(call('c', 't', '{}', 'm1')), run(again));
      let runs = 0;
      const handler = () => Promise.reject(new Error(`Failure ${++runs}`));
      chat.registry.registerFrontendTool({ name: 't', description: 't', handler });
      await send();
      assert.equal(runs, 1);
    });
  }

  it('does not run a call that has succeeded again in a new message', async () => {
    const { send, handle } = converse(run(call('c', 't', '{}', 'm1')), run(call('c', 't', '{}', 'm2')));
    const ran = handle('t');
    await send();
    assert.equal(ran.length, 1);
  });

  it('keeps each answer if the server asks about the same call a second time', async () => {
    const interrupts = [{ id: 'c', reason: 'tool_call', message: 'Sure?', toolCallId: 'c' }];
    const ask = (parent: string) => [
      STARTED,
      ...call('c', 't', '{}', parent),
      { ...FINISHED, outcome: { type: 'interrupt', interrupts } },
    ];
    const { chat, requests } = converse(ask('m1'), ask('m2'));
    await chat.send('Hi');
    for (const approved of [false, true]) {
      const sent = requests.length;
      const question = chat.turns[1]!.parts.findLast((part) => part.type === 'interrupt')!;
      question.resolve({ approved });
      await until(() => requests.length > sent && chat.status !== 'running');
    }
    const results = requests[2]!.messages.flatMap(({ role, content }) => (role === 'tool' ? content : []));
    assert.deepEqual(results, ['{"approved":false}', '{"approved":true}']);
    assert.deepEqual([propsOf(chat, 'c').error?.reason, propsOf(chat, 'c-2').error], ['declined', undefined]);
  });

  it('runs each call of a model that gives them all one id', async () => {
    const { send, handle } = converse(...[1, 2, 3].map((n) => run(call('call_0', 't', `{"n":${n}}`))));
    const ran = handle('t');
    await send();
    assert.deepEqual(ran, [{ n: 1 }, { n: 2 }, { n: 3 }]);
  });

  it('runs no handler for an interrupted call whose id was used before', async () => {
    const outcome = {
      type: 'interrupt',
      interrupts: [{ id: 'i', reason: 'tool_call', message: 'Sure?', toolCallId: 'c' }],
    };
    const { chat, send, handle } = converse(run(call('c', 't', '{"n":1}')), [
      STARTED,
      ...call('c', 't', '{"n":2}'),
      { ...FINISHED, outcome },
    ]);
    const ran = handle('t');
    await send();
    assert.deepEqual([ran, chat.status], [[{ n: 1 }], 'waiting']);
  });

  it("runs a handler in spite of a server's placeholder", async () => {
    const { chat, send, handle, warnings } = converse(
      run(call('c', 't'), result('c', 'Forwarded to client')),
    );
    handle('t');
    await send();
    assert.deepEqual([transcript(chat)[1], warnings], ['t {} -> done', ['placeholder-result']]);
  });

  const joined = [start('a', 't'), args('a', '{"q":"x"}'), args('a', '{"q":"y"}'), end('a')];

  it('guesses no arguments from two that were joined, and sends no result without its call', async () => {
    const { chat, send, handle, errors, warnings } = converse(run(joined, result('b', 'Y')));
    const ran = handle('t');
    const { messages } = await send();
    assert.deepEqual(
      [ran, errors.map(({ code }) => code), warnings],
      [[], ['invalid-arguments'], ['orphan-result']],
    );
    assert.equal(propsOf(chat, 'a').error?.kind, 'failed');
    assert.deepEqual(messages[1], assistant('a', undefined, ['a', 't', '{}']));
    assert.match(String(messages[2]!.content), /not valid JSON/);
    assert.equal(messages.length, 3);
  });

  it('has a snapshot mend both calls whose arguments were joined', async () => {
    const mended = assistant('m', undefined, ['a', 't', '{"q":"x"}'], ['b', 't', '{"q":"y"}']);
    const { chat, send, sentBack } = converse((input) =>
      run(joined, result('a', 'X'), result('b', 'Y'), snapshot(userOf(input), mended)),
    );
    await send();
    assert.deepEqual(transcript(chat), ['user: Hi', 't {"q":"x"} -> X', 't {"q":"y"} -> Y']);
    assert.deepEqual(await sentBack(), [mended, tool('a', 'X'), tool('b', 'Y')]);
  });

  it('asks both of two identical questions that are interleaved, and warns', async () => {
    const { chat, send, warnings, requests } = converse(
      run(
        start('a', 'approve'),
        args('a', '{"x":1}'),
        start('b', 'approve'),
        args('b', '{"x":1}'),
        state({}),
        end('a'),
        end('b'),
      ),
    );
    chat.registry.registerHumanInTheLoop({ name: 'approve', description: '', render: () => '' });
    await send();
    assert.deepEqual(warnings, ['identical-calls']);
    await propsOf(chat, 'b').respond!('no');
    await propsOf(chat, 'a').respond!('yes');
    await until(() => chat.status === 'idle');
    assert.deepEqual(
      requests.map(({ messages }) => messages.filter(({ role }) => role === 'tool')),
      [[], [tool('a', 'yes', 'a-result'), tool('b', 'no', 'b-result')]],
    );
  });

  it('warns once a run for each kind', async () => {
    const faulty = (n: number) => run(content(`a${n}`, 'A'), content(`b${n}`, 'B'));
    const { send, warnings } = converse(faulty(1), faulty(2));
    await send();
    await send();
    assert.deepEqual(warnings, ['missing-start', 'missing-end', 'missing-start', 'missing-end']);
  });
});

describe('a stream with no final event', () => {
  it('fails, keeps its text, and is posted again only on Retry', async () => {
    const { chat, send, errors, requests, handle } = converse([
      STARTED,
      ...call('c1', 't'),
      textStart('m'),
      content('m', 'Half'),
      start('c2', 't'),
      args('c2', '{"a":"b'),
      () => {},
    ]);
    const ran = handle('t');
    await send();
    assert.deepEqual(transcript(chat), [
      'user: Hi',
      't {} failed',
      'assistant: Half (cut off)',
      't {"a":"b"} failed',
    ]);
    assert.deepEqual(
      [errors.map(({ code }) => code), chat.status, requests.length],
      [['incomplete-run'], 'idle', 1],
    );
    chat.retry();
    await until(() => chat.status === 'idle');
    assert.deepEqual([ran, chat.failure, requests.length], [[], undefined, 2]);
    assert.deepEqual(requests[1]!.messages.at(-2), assistant('c2', undefined, ['c2', 't', '{}']));
    await send();
  });
});

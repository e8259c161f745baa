import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { Message, RunAgentInput } from '../../src/headless/index.js';
import {
  activity,
  activityPatch,
  args,
  assistant,
  call,
  content,
  end,
  FINISHED,
  patch,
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
} from './wire/events.js';
import { converse, propsOf, transcript, until } from './wire/harness.js';

const textChunk = (delta: string, messageId?: string, more?: object) => ({
  type: 'TEXT_MESSAGE_CHUNK',
  messageId,
  delta,
  ...more,
});
const callChunk = (delta: string, toolCallId?: string, toolCallName?: string) => ({
  type: 'TOOL_CALL_CHUNK',
  toolCallId,
  toolCallName,
  delta,
});
const encrypted = (subtype: string, entityId: string, encryptedValue: string) => ({
  type: 'REASONING_ENCRYPTED_VALUE',
  subtype,
  entityId,
  encryptedValue,
});
const userOf = ({ messages }: RunAgentInput) => messages[0]!;

/** A test that these events show as these rows, with these warnings, and that the thread then goes on. */
function shows(name: string, events: unknown[], rows: string[], warned: string[] = [], history?: unknown[]) {
  it(name, async () => {
    const { chat, send, sentBack, warnings, errors } = converse(events);
    await send();
    assert.deepEqual(transcript(chat).slice(1), rows);
    assert.deepEqual([warnings, errors, chat.status], [warned, [], 'idle']);
    assert(!chat.entries.some((entry) => entry.kind === 'text' && entry.streaming));
    const sent = await sentBack();
    if (history) assert.deepEqual(sent, history);
  });
}

describe('a clean stream', () => {
  it('may hold every event of AG-UI 1.0, and gives no warning', async () => {
    const events = run(
      { type: 'STEP_STARTED', stepName: 'plan' },
      reasoning('r1', 'Hm'),
      encrypted('message', 'r1', 'sealed'),
      { type: 'REASONING_MESSAGE_CHUNK', messageId: 'r2', delta: 'Aha' },
      text('m1', 'Look'),
      call('c1', 'search', '{"q":1}', 'm1'),
      result('c1', 'found'),
      callChunk('{}', 'c2', 'fetch'),
      result('c2', [{ type: 'text', text: 'page' }]),
      state({ n: 1 }),
      patch({ op: 'replace', path: '/n', value: 2 }),
      activity('a1', { steps: [] }),
      activityPatch('a1', { op: 'add', path: '/steps/-', value: 'go' }),
      { type: 'SUBAGENT_STARTED', subagentRunId: 's1', name: 'helper' },
      textChunk('Helped', 'm2', { subagentRunId: 's1' }),
      { type: 'SUBAGENT_FINISHED', subagentRunId: 's1' },
      { type: 'SUBAGENT_ERROR', subagentRunId: 's2', message: 'lost' },
      { type: 'CUSTOM', name: 'ping', value: null },
      { type: 'RAW', event: null },
      { type: 'STEP_FINISHED', stepName: 'plan' },
    );
    const { chat, send, warnings, errors } = converse(events);
    const heard: unknown[] = [];
    chat.on('event', (event) => heard.push(event));
    await send();
    assert.deepEqual(transcript(chat), [
      'user: Hi',
      'reasoning: Hm',
      'reasoning: Aha',
      'assistant: Look',
      'search {"q":1} -> found',
      'fetch {} -> page',
      'activity: plan',
      'assistant: Helped',
    ]);
    assert.deepEqual(chat.state, { n: 2 });
    assert.deepEqual(chat.activity('a1')!.content, { steps: ['go'] });
    assert.deepEqual(heard, JSON.parse(JSON.stringify(events)));
    assert.deepEqual([warnings, errors], [[], []]);
  });

  shows(
    'may interleave messages',
    run(
      textStart('a'),
      textStart('b'),
      content('a', '1'),
      content('b', '2'),
      content('a', '3'),
      textEnd('a'),
      textEnd('b'),
    ),
    ['assistant: 13', 'assistant: 2'],
  );
  shows(
    'may hold two runs',
    [...run(text('a', 'One')), ...run(text('b', 'Two'))],
    ['assistant: One', 'assistant: Two'],
  );
  shows(
    'may poll a tool with the same arguments',
    run(call('a', 'poll'), result('a', 'no'), call('b', 'poll'), result('b', 'yes')),
    ['poll {} -> no', 'poll {} -> yes'],
  );
  shows(
    'may end with an unknown outcome',
    [STARTED, ...text('m', 'A'), { ...FINISHED, outcome: { type: 'novel' } }],
    ['assistant: A'],
  );
  shows(
    'has its names, metadata and subagents sent back',
    run(
      textStart('m', { name: 'Ada', subagentRunId: 's', metadata: { a: 1 } }),
      { ...content('m', 'A'), metadata: { b: 2 } },
      { ...textEnd('m'), metadata: { a: 3 } },
    ),
    ['assistant: A'],
    [],
    [{ ...assistant('m', 'A'), name: 'Ada', subagentRunId: 's', metadata: { a: 3, b: 2 } }],
  );
  shows(
    'has its reasoning and encrypted values sent back, and not its activities',
    run(
      reasoning('r', 'Hm'),
      encrypted('message', 'r', 'one'),
      activity('a', {}),
      call('c', 't', '{}', 'm'),
      encrypted('tool-call', 'c', 'two'),
      encrypted('message', 'm', 'three'),
      result('c', 'ok'),
    ),
    ['reasoning: Hm', 'activity: plan', 't {} -> ok'],
    [],
    [
      { id: 'r', role: 'reasoning', content: 'Hm', encryptedValue: 'one' },
      {
        id: 'm',
        role: 'assistant',
        encryptedValue: 'three',
        toolCalls: [
          { id: 'c', type: 'function', function: { name: 't', arguments: '{}' }, encryptedValue: 'two' },
        ],
      },
      tool('c', 'ok'),
    ],
  );

  it('does not show the echo of its own input twice', async () => {
    const echo = (input: RunAgentInput) => [
      { ...STARTED, input },
      ...call('c', 't'),
      result('c', 'ok', userOf(input).id),
      FINISHED,
    ];
    const { chat, send } = converse(echo, (input) => [{ ...STARTED, input }, FINISHED]);
    await send();
    await send('More');
    assert.deepEqual(transcript(chat), ['user: Hi', 't {} -> ok', 'user: More']);
  });
});

describe('chunks', () => {
  shows(
    'need their id only once',
    run(textChunk('A', 'm'), textChunk('B'), callChunk('{"a"', 'c', 't'), callChunk(':1}')),
    ['assistant: AB', 't {"a":1} -> '],
  );
  shows(
    'go on past activities and raw events',
    run(textChunk('A', 'm'), { type: 'RAW', event: 1 }, textChunk('B')),
    ['assistant: AB'],
  );
  shows(
    'are kept apart by subagent',
    run(
      textChunk('A', 'm'),
      textChunk('1', 'n', { subagentRunId: 's' }),
      textChunk('B'),
      textChunk('2', undefined, { subagentRunId: 's' }),
    ),
    ['assistant: AB', 'assistant: 12'],
  );
  shows(
    'of parallel calls may take turns',
    run(
      callChunk('{"a":{"b":1}', 'c1', 't'),
      callChunk('{"z":"}', 'c2', 't'),
      state({}),
      callChunk('}', 'c1'),
      callChunk('"}', 'c2'),
    ),
    ['t {"a":{"b":1}} -> ', 't {"z":"}"} -> '],
  );
  shows(
    'without any id are told apart by their tool',
    run(callChunk('{}', undefined, 'a'), callChunk('{}', undefined, 'b')),
    ['a {} -> ', 'b {} -> '],
    ['missing-id'],
  );
  shows('of a call without arguments end at its result', run(callChunk('', 'c', 't'), result('c', 'ok')), [
    't {} -> ok',
  ]);
  shows(
    'of a call that is sent again count once',
    run(callChunk('{"a":1}', 'c', 't'), state({}), callChunk('{"a":1}', 'c', 't')),
    ['t {"a":1} -> '],
    ['duplicate-call'],
  );

  it('are cut off by a failure', async () => {
    const { chat, send } = converse([STARTED, textChunk('Half', 'm'), { type: 'RUN_ERROR', message: 'No' }]);
    await send();
    assert.equal(transcript(chat)[1], 'assistant: Half (cut off)');
  });
});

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

  it('runs each call of a model that gives them all one id', async () => {
    const { send, handle } = converse(...[1, 2, 3].map((n) => run(call('call_0', 't', `{"n":${n}}`))));
    const ran = handle('t');
    await send();
    assert.deepEqual(ran, [{ n: 1 }, { n: 2 }, { n: 3 }]);
  });

  it('runs no handler for an interrupted call whose id was used before', async () => {
    const outcome = { type: 'interrupt', interrupts: [{ id: 'i', reason: 'tool_call', toolCallId: 'c' }] };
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

  const bad = [
    { op: 'replace', path: '/missing', value: 1 },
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
    { op: 'invent', path: '/n' },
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
      assert(chat.activity('a')!.live);
      contents.push(chat.activity('a')!.content);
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
    assert.deepEqual([warnings, chat.activity('a')!.live], [['patch-failed', 'missing-start'], false]);
  });
});

describe('arguments that are streaming', () => {
  /** The card's arguments at the start, and after each delta. */
  async function partials(deltas: string[]) {
    const seen: Record<string, unknown[]>[] = [];
    const look = () => seen.push(propsOf(chat, 'c').args as never);
    const { chat, send } = converse(
      run(
        start('c', 't'),
        look,
        deltas.flatMap((delta) => [args('c', delta), look]),
        end('c'),
        look,
      ),
    );
    await send();
    return seen;
  }

  it('show open strings, and hold back keys, numbers and escapes until they are whole', async () => {
    assert.deepEqual(await partials(['{"ti', 'tle":"Ca', 'f\\u00', 'e9","n":1', '2,"list":[tr', 'ue]}']), [
      {},
      {},
      { title: 'Ca' },
      { title: 'Caf' },
      { title: 'Café' },
      { title: 'Café', n: 12, list: [] },
      { title: 'Café', n: 12, list: [true] },
      { title: 'Café', n: 12, list: [true] },
    ]);
  });

  it('give a new identity to what changed, and to nothing else', async () => {
    const [, first, second, third, fourth, last] = await partials([
      '{"done":[{"a":1}],"rows":[{"a":1},{"a":"x',
      'y',
      '"}],"ke',
      'y":1}',
    ]);
    assert.deepEqual(first!.rows, [{ a: 1 }, { a: 'x' }]);
    assert.notEqual(second!.rows, first!.rows);
    assert.notEqual(second!.rows![1], first!.rows![1]);
    assert.equal(second!.rows![0], first!.rows![0]);
    assert.equal(third, second);
    assert.equal(fourth!.rows, second!.rows);
    assert.equal(last, fourth);
    assert.equal(last!.done, first!.done);
  });

  it('cost the same for each delta, however much came before', async (t) => {
    const parse = t.mock.method(JSON, 'parse');
    const entries = t.mock.method(Object, 'entries');
    async function work(rows: number) {
      for (const { mock } of [parse, entries]) mock.resetCalls();
      const seen = await partials([
        '{"rows":[',
        ...Array<string>(rows).fill('{"cells":{"a":"text"}},'),
        '0]}',
      ]);
      assert.equal(seen.at(-1)!.rows!.length, rows + 1);
      const parsed = parse.mock.calls.reduce((sum, call) => sum + call.arguments[0].length, 0);
      return [parsed, entries.mock.callCount()];
    }
    const [few, many] = [await work(50), await work(400)];
    many.forEach((count, i) => assert(count <= few[i]! * 8, `${few[i]} grew to ${count}`));
  });

  it('wake only their own card, as text wakes only its own message', async () => {
    const woken: string[] = [];
    const listen = () => {
      for (const entry of chat.entries) entry.subscribe((change) => woken.push(`${entry.key} ${change}`));
      chat.on('change', () => woken.push('all'));
    };
    const check = () => assert.deepEqual(woken, ['assistant:m delta', 'call:c delta']);
    const { chat, send } = converse(
      run(start('c', 't'), textStart('m'), listen, content('m', 'B'), args('c', '{"a":"b'), check),
    );
    await send();
  });
});

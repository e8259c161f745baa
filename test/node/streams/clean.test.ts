import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { RunAgentInput } from '../../../src/headless/index.js';
import {
  activity,
  activityPatch,
  assistant,
  call,
  content,
  FINISHED,
  patch,
  reasoning,
  result,
  run,
  STARTED,
  state,
  text,
  textEnd,
  textStart,
  tool,
} from '../wire/events.js';
import { activityOf, converse, transcript } from '../wire/harness.js';
import { textChunk, callChunk, encrypted, userOf, shows } from './support.js';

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
    assert.deepEqual(activityOf(chat, 'a1').content, { steps: ['go'] });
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

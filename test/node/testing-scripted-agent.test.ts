import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { EventSchema } from '@ag-ui/core/schemas';
import { ScriptedAgent } from '../../src/testing/index.js';

const request = (runId = 'run', messages = []) => ({
  threadId: 'thread',
  runId,
  messages,
  tools: [],
  context: [],
});

async function collect(agent, input = request(), signal?, events = []) {
  for await (const event of agent.run(input, { signal })) events.push(event);
  return events;
}
const play = (steps) => collect(new ScriptedAgent([steps]));
const types = (events) => events.map((event) => event.type);
const ofType = (events, type) => events.filter((event) => event.type === type);
const deltas = (events, type) => ofType(events, type).map((event) => event.delta);

describe('ScriptedAgent', () => {
  it('expands every kind of step to valid AG-UI', async () => {
    const events = await play([
      { reasoning: 'Hm.' },
      'Looking.',
      { tool: 'find', result: { found: 1 } },
      { state: { n: 1 } },
      { statePatch: [{ op: 'replace', path: '/n', value: 2 }] },
      { activity: 'plan', content: { done: 0 } },
      { activity: 'plan', patch: [{ op: 'replace', path: '/done', value: 1 }] },
      { type: 'CUSTOM', name: 'ping', value: 1 },
      { interrupt: { message: 'Go on?' } },
    ]);
    for (const event of events) EventSchema.parse(event);
    assert.equal(
      types(events).join(' '),
      'RUN_STARTED REASONING_START REASONING_MESSAGE_START REASONING_MESSAGE_CONTENT REASONING_MESSAGE_END ' +
        'REASONING_END TEXT_MESSAGE_START TEXT_MESSAGE_CONTENT TEXT_MESSAGE_END TOOL_CALL_START TOOL_CALL_ARGS ' +
        'TOOL_CALL_END TOOL_CALL_RESULT STATE_SNAPSHOT STATE_DELTA ACTIVITY_SNAPSHOT ACTIVITY_DELTA CUSTOM RUN_FINISHED',
    );
    assert.equal(ofType(events, 'TOOL_CALL_RESULT')[0].content, '{"found":1}');
    assert.equal(
      ofType(events, 'ACTIVITY_DELTA')[0].messageId,
      ofType(events, 'ACTIVITY_SNAPSHOT')[0].messageId,
    );
    assert.equal(events.at(-1).outcome.interrupts[0].message, 'Go on?');
  });

  it('streams text and arguments in pieces that add up and split no character', async () => {
    const args = { note: '🙂'.repeat(20) };
    const events = await play([' One two\n\nthree ', { tool: 'save', args }]);
    assert.deepEqual(deltas(events, 'TEXT_MESSAGE_CONTENT'), [' One', ' two', '\n\nthree', ' ']);
    const pieces = deltas(events, 'TOOL_CALL_ARGS');
    assert.ok(pieces.length > 1 && pieces.every((piece) => piece.isWellFormed()));
    assert.deepEqual(JSON.parse(pieces.join('')), args);
  });

  it('gives a result to the named call, or else to the oldest open one', async () => {
    const calls = ['a', 'b', 'c'].map((id) => ({ tool: 'find', id }));
    const events = await play([...calls, { result: 'B', id: 'b' }, { result: 'A' }, { result: 'C' }]);
    const answers = ofType(events, 'TOOL_CALL_RESULT').map((event) => event.toolCallId + event.content);
    assert.deepEqual(answers, ['bB', 'aA', 'cC']);
  });

  it('starts and ends a run only where the steps do not', async () => {
    assert.deepEqual(types(await play([])), ['RUN_STARTED', 'RUN_FINISHED']);
    assert.deepEqual(types(await play([{ error: 'No.' }])), ['RUN_STARTED', 'RUN_ERROR']);
    assert.deepEqual(types(await play([{ type: 'RUN_ERROR', message: 'No.' }])), ['RUN_ERROR']);
    assert.deepEqual(types(await play([{ disconnect: true }, 'Unsaid'])), ['RUN_STARTED']);
  });

  it('answers requests in turn, keeps a copy of each, and says when the script has run out', async () => {
    const agent = new ScriptedAgent(['First', ({ messages }) => messages[0].content]);
    const second = request('2', [{ id: 'm', role: 'user', content: 'Echo' }]);
    assert.deepEqual(deltas(await collect(agent), 'TEXT_MESSAGE_CONTENT'), ['First']);
    assert.deepEqual(deltas(await collect(agent, second), 'TEXT_MESSAGE_CONTENT'), ['Echo']);
    assert.equal((await collect(agent)).at(-1).message, 'The script has no reply for request 3.');
    second.messages.pop();
    assert.equal(agent.requests[1].messages.length, 1);
  });

  it('answers every request from one generator, with new ids each run', async () => {
    const agent = new ScriptedAgent(async function* ({ runId }) {
      yield runId;
    });
    const [one, two] = [await collect(agent, request('one')), await collect(agent, request('two'))];
    assert.deepEqual([one[2].delta, two[2].delta], ['one', 'two']);
    assert.notEqual(one[2].messageId, two[2].messageId);
  });

  it('holds a run at each pause, inside arguments too', async () => {
    const pause = { pause: true };
    const agent = new ScriptedAgent([
      [{ tool: 'find', args: ['{"q":"a', pause, 'b"}'] }, pause, { result: '' }],
    ]);
    const events = [];
    const run = collect(agent, request(), undefined, events);
    await agent.paused();
    assert.equal(events.at(-1).delta, '{"q":"a');
    agent.resume();
    await agent.paused();
    assert.equal(events.at(-1).type, 'TOOL_CALL_END');
    agent.resume();
    assert.equal((await run).at(-1).type, 'RUN_FINISHED');
  });

  it('throws out of a pause, a wait or a delay when aborted', async () => {
    for (const [step, delay] of [[{ pause: true }], [{ wait: 1e6 }], ['Hi', 1e6]]) {
      const agent = new ScriptedAgent([[step]], { delay });
      const controller = new AbortController();
      const run = collect(agent, request(), controller.signal);
      setImmediate(() => controller.abort());
      await assert.rejects(run, { name: 'AbortError' });
      assert.throws(() => agent.resume(), /No run is paused/);
    }
  });

  it('names a mistake in the script', async () => {
    await assert.rejects(play([{ txt: 'Hi' }]), /not a step: {"txt":"Hi"}/);
    await assert.rejects(play([{ result: 'Hi' }]), /no open tool call/);
  });
});

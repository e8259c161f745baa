import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { render, rest, start, until } from './harness.js';

const pause = { pause: true };
const call = (tool, id, args = {}) => ({ tool, args, id });

describe("a server's call", () => {
  it('goes from partial arguments, through the output of its schema, to its result', async () => {
    const { chat, agent, registry, props } = start([
      [call('w', 'c1', [pause, '{"seen":[1],"city":"Os', pause, 'lo"}']), pause, { result: 'Sunny' }],
    ]);
    const parameters = z.object({
      seen: z.array(z.number()),
      city: z.string(),
      unit: z.string().default('C'),
    });
    registry.registerRenderTool({ name: 'w', parameters, render });
    const turn = chat.send('go');
    const states = [];
    for (let i = 0; i < 3; i++) {
      await agent.paused();
      if (i === 1) await until(() => props('c1').parameters.city);
      states.push(props('c1'));
      assert.equal(props('c1'), states[i], 'props that did not change keep their identity');
      agent.resume();
    }
    await turn;
    states.push(props('c1'));
    const whole = { seen: [1], city: 'Oslo', unit: 'C' };
    assert.deepEqual(
      states.map(({ status, parameters, result }) => [status, parameters, result]),
      [
        ['inProgress', {}, undefined],
        ['inProgress', { seen: [1], city: 'Os' }, undefined],
        ['executing', whole, undefined],
        ['complete', whole, 'Sunny'],
      ],
    );
    assert.equal(states[1].parameters.seen, states[3].parameters.seen);
    assert.equal(states[2].parameters, states[3].args);
    assert.deepEqual([states[3].name, states[3].toolCallId, states[3].agentId], ['w', 'c1', 'default']);
    assert.equal(agent.requests.length, 1, 'server calls alone cause no follow-up');
  });

  it('is complete and empty when a good run leaves it without a result', async () => {
    const { chat, card, sent } = start([[call('search', 'c1'), 'done'], 'ok']);
    await chat.send('go');
    assert.deepEqual(
      [card('c1').props.status, card('c1').props.result, card('c1').mayThrow],
      ['complete', '', true],
    );
    await chat.send('more');
    assert.deepEqual(sent(1), ['user: go', 'call c1', 'c1 = ', 'assistant: done', 'user: more']);
  });

  it('is completed by a result that only a snapshot has, and failed by one with an error', async () => {
    const toolCalls = ['c1', 'c2'].map((id) => ({
      id,
      type: 'function',
      function: { name: 's', arguments: '{}' },
    }));
    const snapshot = ({ messages }) => [
      ...messages,
      { id: 'a', role: 'assistant', toolCalls },
      { id: 'r1', role: 'tool', toolCallId: 'c1', content: 'Error: only text' },
      { id: 'r2', role: 'tool', toolCallId: 'c2', content: '', error: 'No index' },
    ];
    const { chat, props } = start([
      (input) => [call('s', 'c1'), call('s', 'c2'), { type: 'MESSAGES_SNAPSHOT', messages: snapshot(input) }],
    ]);
    await chat.send('go');
    assert.deepEqual(
      [props('c1').result, props('c1').error],
      ['Error: only text', { kind: 'failed', message: 'only text' }],
    );
    assert.deepEqual(props('c2').error, { kind: 'failed', message: 'No index' });
  });

  it('fails with its run, and is then drawn by renderError', async () => {
    const { chat, registry, card } = start([[call('search', 'c1'), { error: 'Out of order' }]]);
    const renderError = () => '';
    registry.registerRenderTool({ name: 'search', render, renderError });
    await chat.send('go');
    assert.equal(card('c1').render, renderError);
    assert.deepEqual(card('c1').props.error, { kind: 'failed', message: 'Out of order' });
    registry.registerRenderTool({ name: 'search', render });
    assert.equal(card('c1').render, undefined, 'render never draws a failure');
  });

  it("is cancelled by the runtime's stopped result, but not by a tool's own report", async () => {
    const { chat, props } = start([
      [
        { ...call('a', 'c1'), result: { status: 'stopped', reason: 'stop_requested' } },
        { ...call('b', 'c2'), result: { machine: 'db-1', status: 'stopped' } },
      ],
    ]);
    await chat.send('go');
    assert.deepEqual([props('c1').error?.kind, props('c2').error], ['cancelled', undefined]);
  });
});

describe('a handler', () => {
  it('starts after the run, in call order, and one follow-up carries every result', async () => {
    const { chat, agent, registry, sent, statuses } = start([
      [call('t', 'c1', { give: 'text' }), call('t', 'c2'), call('t', 'c3', { give: { a: 1 } }), pause],
      'ok',
    ]);
    const log = [];
    registry.registerFrontendTool({
      name: 't',
      async handler({ give }, { toolCall, agent: handle, signal }) {
        log.push(`start ${toolCall.id} ${toolCall.function.name} ${handle.status} ${signal.aborted}`);
        await new Promise((resolve) => setImmediate(resolve));
        log.push('end');
        return give;
      },
    });
    const turn = chat.send('go');
    await agent.paused();
    assert.deepEqual(log, []);
    agent.resume();
    await turn;
    assert.deepEqual(
      log,
      ['c1', 'c2', 'c3'].flatMap((id) => [`start ${id} t running false`, 'end']),
    );
    assert.deepEqual(
      sent(1).filter((line) => line.includes('=')),
      ['c1 = text', 'c2 = ', 'c3 = {"a":1}'],
    );
    assert.deepEqual(statuses, ['running', 'idle']);
  });

  for (const [why, run] of Object.entries({
    'has a result': [{ ...call('t', 'c1'), result: 'by the server' }],
    'was interrupted': [
      call('t', 'c1'),
      { interrupt: { toolCallId: 'c1', reason: 'tool_call', message: 'Run it?' } },
    ],
    'is of a failed run': [call('t', 'c1'), { error: 'No' }],
    'is of a dropped run': [call('t', 'c1'), { disconnect: true }],
  })) {
    it(`never runs for a call that ${why}`, async () => {
      const { chat, agent, registry } = start([run]);
      let runs = 0;
      registry.registerFrontendTool({ name: 't', handler: () => runs++ });
      await chat.send('go');
      assert.deepEqual([runs, agent.requests.length], [0, 1]);
    });
  }

  it('that throws, or gets no JSON, fails its call and the model is told', async () => {
    const { chat, registry, sent, props, errors } = start([
      [call('t', 'c1'), call('t', 'c2', '{"a":')],
      'ok',
    ]);
    registry.registerFrontendTool({ name: 't', followUp: false, handler: () => assert.fail('Sold out') });
    await chat.send('go');
    assert.equal(sent(1)[2], 'c1 = Error: Sold out');
    assert.match(sent(1)[4], /^c2 = Error: The arguments are not valid JSON/);
    assert.deepEqual(props('c1').error, { kind: 'failed', message: 'Sold out' });
    assert.deepEqual(errors.map(({ code }) => code).sort(), ['handler-failed', 'invalid-arguments']);
  });

  it('with followUp: false starts no run, unless another call does', async () => {
    const { chat, agent, registry, sent } = start([
      [call('quiet', 'c1')],
      [call('quiet', 'c2'), call('t', 'c3')],
      'ok',
    ]);
    registry.registerFrontendTool({ name: 'quiet', followUp: false, handler: () => 'q' });
    registry.registerFrontendTool({ name: 't', handler: () => 't' });
    await chat.send('1');
    assert.deepEqual([agent.requests.length, chat.paused], [1, false]);
    await chat.send('2');
    assert.deepEqual(sent(1), ['user: 1', 'call c1', 'c1 = q', 'user: 2']);
    assert.equal(agent.requests.length, 3);
  });
});

describe('a loop of follow-ups', () => {
  it('ends when the agent only repeats one call', async () => {
    const { chat, agent, registry } = start(() => [call('t', 'c1')]);
    let runs = 0;
    registry.registerFrontendTool({ name: 't', handler: () => runs++ });
    await chat.send('go');
    assert.deepEqual([runs, agent.requests.length, chat.status], [1, 2, 'idle']);
  });

  for (const [maxFollowUps, requests] of [
    [undefined, 21],
    [2, 3],
    [0, 1],
  ]) {
    it(`pauses after ${requests} requests with a cap of ${maxFollowUps}, and can be continued`, async () => {
      const { chat, agent, registry } = start(() => [{ tool: 't' }], { maxFollowUps });
      registry.registerFrontendTool({ name: 't', handler: () => 'ok' });
      await chat.send('go');
      assert.deepEqual([agent.requests.length, chat.status, chat.paused], [requests, 'idle', true]);
      await chat.run();
      assert.equal(agent.requests.length, 2 * requests);
    });
  }

  it('ends in an error, whose Retry runs no handler again', async () => {
    const { chat, agent, registry, sent } = start([[call('t', 'c1')], [{ error: 'Busy' }], 'ok']);
    let runs = 0;
    registry.registerFrontendTool({ name: 't', handler: () => ++runs });
    await chat.send('go');
    assert.deepEqual([chat.failure.message, agent.requests.length], ['Busy', 2]);
    chat.retry();
    await rest(chat);
    assert.deepEqual(sent(2), sent(1));
    assert.deepEqual([runs, chat.failure], [1, undefined]);
  });
});

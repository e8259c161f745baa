import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { render, rest, start, until } from './harness.js';

const pause = { pause: true };
const call = (tool, id, args = {}) => ({ tool, args, id });
const ask = { name: 'ask', description: 'Asks.', render };

describe('questions', () => {
  it('are all open at once, count only their first answer, and hold back the handlers behind them', async () => {
    const { chat, agent, registry, props, sent, statuses } = start([
      [call('t', 'c0'), call('ask', 'c1', { n: 1 }), call('ask', 'c2', { n: 2 }), call('t', 'c3', { n: 3 })],
      'ok',
    ]);
    const ran = [];
    registry.registerHumanInTheLoop(ask);
    registry.registerFrontendTool({ name: 't', handler: (_, { toolCall }) => void ran.push(toolCall.id) });
    await chat.send('go');
    const { respond } = props('c2');
    await Promise.all([respond('no'), respond('yes')]);
    await rest(chat);
    assert.deepEqual(
      [ran, agent.requests.length, props('c2').status, props('c2').respond],
      [['c0'], 1, 'complete', undefined],
    );
    await props('c1').respond({ approved: true });
    await rest(chat);
    assert.deepEqual(ran, ['c0', 'c3']);
    assert.deepEqual(
      sent(1).filter((line) => line.includes('=')),
      ['c0 = ', 'c1 = {"approved":true}', 'c2 = no', 'c3 = '],
    );
    assert.deepEqual([agent.requests.length, statuses], [2, ['running', 'waiting', 'running', 'idle']]);
  });

  for (const [fate, ending, expected] of [
    ['is held until the run ends well', [], 'yes'],
    ['is dropped if the server answers', [{ result: 'by the server' }], 'by the server'],
    ['is dropped if the server interrupts', [{ interrupt: { toolCallId: 'c1' } }], undefined],
    ['is dropped if the run fails', [{ error: 'No' }], 'Error: No'],
  ]) {
    it(`can be answered early: the answer ${fate}`, async () => {
      const { chat, agent, registry, props } = start([[call('ask', 'c1'), pause, ...ending], 'ok']);
      registry.registerHumanInTheLoop(ask);
      const turn = chat.send('go');
      await agent.paused();
      await props('c1').respond('yes');
      assert.equal(props('c1').result, undefined);
      agent.resume();
      await turn;
      assert.equal(props('c1').result, expected);
      assert.equal(agent.requests.length, expected === 'yes' ? 2 : 1);
    });
  }

  it('with invalid arguments never reach a person', async () => {
    const { chat, agent, registry, props, sent, statuses } = start([
      [call('ask', 'c1', { n: 'x' }), pause],
      'ok',
    ]);
    registry.registerHumanInTheLoop({ ...ask, parameters: z.object({ n: z.number() }) });
    const turn = chat.send('go');
    await agent.paused();
    assert.deepEqual([props('c1').status, props('c1').respond], ['inProgress', undefined]);
    agent.resume();
    await turn;
    assert.match(sent(1).at(-1), /^c1 = Error: The arguments are invalid: n: /);
    assert.deepEqual(statuses, ['running', 'idle']);
  });

  it('stay open when an answer cannot be turned into JSON', async () => {
    const { chat, registry, props } = start([[call('ask', 'c1')]]);
    registry.registerHumanInTheLoop(ask);
    await chat.send('go');
    await assert.rejects(props('c1').respond({ n: 1n }), /BigInt/);
    assert.equal(chat.status, 'waiting');
  });

  it('are cancelled by a message, which goes out in the same request', async () => {
    const { chat, agent, registry, props, sent } = start([[call('ask', 'c1'), call('t', 'c2')], 'ok']);
    registry.registerHumanInTheLoop(ask);
    registry.registerFrontendTool({ name: 't', handler: () => assert.fail() });
    await chat.send('go');
    const { respond } = props('c1');
    await chat.send('make it Tuesday instead');
    await respond('late');
    await rest(chat);
    assert.equal(agent.requests.length, 2);
    assert.match(sent(1)[2], /^c1 = Cancelled: The user did not approve/);
    assert.equal(sent(1).at(-1), 'user: make it Tuesday instead');
    assert.deepEqual([props('c1').error.kind, props('c2').error.kind], ['cancelled', 'cancelled']);
  });
});

describe('stop', () => {
  const cases = {
    'while arguments stream': [[call('t', 'c1', ['{"a":', pause])], ({ agent }) => agent.paused()],
    'during a handler': [[call('t', 'c1')], ({ signals }) => until(() => signals.length)],
    'on an open question': [[call('ask', 'c1')], ({ chat }) => until(() => chat.status === 'waiting')],
  };
  for (const [when, [run, reached]] of Object.entries(cases)) {
    it(`${when} cancels the call, starts nothing, and leaves a valid history`, async () => {
      const { chat, agent, registry, props, sent, errors } = start([run, 'hello']);
      const signals = [];
      let finish = () => {};
      registry.registerHumanInTheLoop(ask);
      registry.registerFrontendTool({
        name: 't',
        handler: (_, { signal }) => (signals.push(signal), new Promise((resolve) => (finish = resolve))),
      });
      const turn = chat.send('go');
      await reached({ agent, chat, signals });
      chat.stop();
      assert.equal(chat.status, 'idle');
      assert.ok(signals.every(({ aborted }) => aborted));
      finish('too late');
      await turn;
      await rest(chat);
      assert.deepEqual([props('c1').error.kind, agent.requests.length, errors], ['cancelled', 1, []]);
      await chat.send('hi');
      assert.deepEqual(sent(1), [
        'user: go',
        'call c1',
        'c1 = Cancelled: The user stopped the run.',
        'user: hi',
      ]);
      assert.equal(agent.requests[1].messages[1].toolCalls[0].function.arguments, '{}');
    });
  }

  it('from a handler or a listener works too', async () => {
    const { chat, agent, registry } = start([[call('t', 'c1')], 'one two three']);
    registry.registerFrontendTool({ name: 't', handler: (_, context) => context.agent.stop() });
    await chat.send('go');
    assert.equal(agent.requests.length, 1);
    chat.on('event', ({ delta }) => delta === ' two' && chat.stop());
    await chat.send('again');
    await rest(chat);
    assert.equal(chat.messages.at(-1).content, 'one');
  });
});

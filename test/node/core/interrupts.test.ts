import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { render, rest, start } from './harness.js';

const two = [
  {
    interrupt: [
      { id: 'a', reason: 'confirmation' },
      { id: 'b', reason: 'other' },
    ],
  },
];
const legacy = [{ type: 'CUSTOM', name: 'on_interrupt', value: '{"question":"Sure?"}' }];

describe('interrupts', () => {
  it('are resumed together, once all have their first answer', async () => {
    const { chat, agent, interrupts } = start([two, 'ok']);
    await chat.send('go');
    const [a, b] = interrupts();
    b.props.cancel();
    b.props.resolve('late');
    await rest(chat);
    assert.deepEqual([chat.status, agent.requests.length], ['waiting', 1]);
    a.props.resolve({ approved: true });
    await rest(chat);
    assert.deepEqual(agent.requests[1].resume, [
      { interruptId: 'a', status: 'resolved', payload: { approved: true } },
      { interruptId: 'b', status: 'cancelled' },
    ]);
  });

  it('are cancelled by a message, which follows in a run of its own', async () => {
    const { chat, agent, interrupts, sent } = start([two, 'resumed', 'ok']);
    await chat.send('go');
    interrupts()[0].props.resolve(true);
    await chat.send('instead');
    assert.deepEqual(
      agent.requests[1].resume.map(({ status }) => status),
      ['resolved', 'cancelled'],
    );
    assert.deepEqual(
      [sent(1), sent(2).at(-1), agent.requests[2].resume],
      [['user: go'], 'user: instead', undefined],
    );
  });

  it('are cancelled by a stop, which the next request tells', async () => {
    const { chat, agent, sent } = start([two, 'resumed', 'ok']);
    await chat.send('go');
    chat.stop();
    await rest(chat);
    assert.deepEqual([chat.status, chat.paused, agent.requests.length], ['idle', false, 1]);
    await chat.send('hi');
    assert.deepEqual(
      agent.requests[1].resume.map(({ status }) => status),
      ['cancelled', 'cancelled'],
    );
    assert.equal(sent(2).at(-1), 'user: hi');
  });

  it('about a tool call give that call the answer as its result', async () => {
    const asks = (id) => [{ tool: 'book', id }, { interrupt: { reason: 'tool_call', toolCallId: id } }];
    const { chat, interrupts, props, sent } = start([asks('c1'), asks('c2'), 'ok']);
    await chat.send('go');
    assert.equal(props('c1').status, 'executing');
    interrupts()[0].props.resolve({ approved: true });
    await rest(chat);
    interrupts()[1].props.cancel();
    await rest(chat);
    assert.deepEqual(sent(2).slice(1), [
      'call c1',
      'c1 = {"approved":true}',
      'call c2',
      'c2 = {"status":"cancelled"}',
    ]);
    assert.equal(props('c2').error.kind, 'cancelled');
  });

  it('for another reason leave the result of their call to the server', async () => {
    const { chat, interrupts, props, sent } = start([
      [{ tool: 'book', id: 'c1' }, { interrupt: { reason: 'approval', toolCallId: 'c1' } }],
      [{ result: 'Booked', id: 'c1' }],
    ]);
    await chat.send('go');
    interrupts()[0].props.resolve(true);
    await rest(chat);
    assert.deepEqual([sent(1), props('c1').result], [['user: go', 'call c1'], 'Booked']);
  });

  it('wait for the questions of the same run, and share their follow-up', async () => {
    const { chat, agent, registry, interrupts, props, sent } = start([
      [{ tool: 'ask', id: 'c1' }, { interrupt: {} }],
      'ok',
    ]);
    registry.registerHumanInTheLoop({ name: 'ask', render });
    await chat.send('go');
    interrupts()[0].props.resolve(1);
    await props('c1').respond('yes');
    await rest(chat);
    assert.deepEqual(
      [agent.requests.length, agent.requests[1].resume.length, sent(1).at(-1)],
      [2, 1, 'c1 = yes'],
    );
  });

  it('that have expired can only be cancelled', async () => {
    const { chat, agent, interrupts } = start([
      [{ interrupt: { id: 'a', expiresAt: '2001-01-01T00:00:00Z' } }],
      'ok',
    ]);
    await chat.send('go');
    interrupts()[0].props.resolve(true);
    await rest(chat);
    assert.deepEqual(agent.requests[1].resume, [{ interruptId: 'a', status: 'cancelled' }]);
  });

  it('keep their answer for Retry, but one that the server refused does not sink the next message', async () => {
    const refusal = [{ error: 'Unknown interrupt' }];
    const { chat, agent, interrupts } = start([[{ interrupt: { id: 'a' } }], refusal, refusal, 'ok']);
    await chat.send('go');
    interrupts()[0].props.resolve(true);
    await rest(chat);
    chat.retry();
    await rest(chat);
    await chat.send('hi');
    assert.deepEqual(
      agent.requests.map(({ resume }) => resume?.[0].payload),
      [undefined, true, true, undefined],
    );
    assert.equal(chat.failure, undefined);
  });

  it('can be asked again under the same id', async () => {
    const asks = [{ interrupt: { id: 'a' } }];
    const { chat, agent, interrupts } = start([asks, asks, 'ok']);
    await chat.send('go');
    for (const n of [0, 1]) {
      interrupts()[n].props.resolve(n);
      await rest(chat);
    }
    assert.deepEqual(agent.requests[2].resume, [{ interruptId: 'a', status: 'resolved', payload: 1 }]);
  });

  it('are drawn by the renderer that picks them, by reason, or by the general one, while they are open', async () => {
    const { chat, registry, interrupts } = start([two]);
    const [general, byReason, picky] = [() => '', () => '', () => ''];
    await chat.send('go');
    const renders = () => interrupts().map((card) => card.render);
    assert.deepEqual(renders(), [undefined, undefined]);
    registry.registerInterruptRenderer({ reason: 'confirmation', render: byReason });
    registry.registerInterruptRenderer({ render: general });
    assert.deepEqual(renders(), [byReason, general]);
    registry.registerInterruptRenderer({ enabled: ({ id }) => id === 'b', render: picky });
    interrupts()[0].props.resolve();
    assert.deepEqual(renders(), [undefined, picky]);
  });
});

describe("LangGraph's on_interrupt", () => {
  it('is answered through forwarded props, and a message queues behind it', async () => {
    const { chat, agent, interrupts, sent } = start([legacy, 'resumed', 'ok']);
    await chat.send('go');
    const turn = chat.send('meanwhile');
    await rest(chat);
    assert.deepEqual(
      [chat.status, chat.queued.map(({ text }) => text), agent.requests.length],
      ['waiting', ['meanwhile'], 1],
    );
    const { interrupt, resolve } = interrupts()[0].props;
    assert.deepEqual([interrupt.message, interrupt.metadata.value], ['Sure?', { question: 'Sure?' }]);
    resolve('yes');
    await turn;
    assert.deepEqual(agent.requests[1].forwardedProps.command, {
      resume: 'yes',
      interruptEvent: legacy[0].value,
    });
    assert.deepEqual(
      [agent.requests[1].resume, sent(2).at(-1), agent.requests[2].forwardedProps],
      [undefined, 'user: meanwhile', {}],
    );
  });

  it('is closed by a stop, and released on the server before the next message goes out', async () => {
    const { chat, agent, sent } = start([legacy, 'released', 'ok']);
    await chat.send('go');
    chat.stop();
    await chat.send('hi');
    const [, release, next] = agent.requests;
    assert.deepEqual(
      [release.resume[0].status, release.forwardedProps, sent(1)],
      ['cancelled', {}, ['user: go']],
    );
    assert.deepEqual([sent(2).at(-1), next.resume, next.forwardedProps], ['user: hi', undefined, {}]);
  });
});

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { render, rest, start } from './harness.js';

const shown = (chat) => chat.turns.map(({ text, branch }) => `${text} ${branch.index + 1}/${branch.count}`);
const set = (state) => ({ state });

describe('branches', () => {
  it('keep what followed each alternative, and switching runs nothing', async () => {
    const { chat, agent, sent } = start(['A', 'B', 'C', 'D', 'E']);
    await chat.send('1');
    await chat.send('2');
    await chat.regenerate(chat.turns[1].id);
    assert.deepEqual([sent(2), shown(chat)], [['user: 1'], ['1 1/1', 'C 2/2']]);
    await chat.edit(chat.turns[0].id, 'one');
    assert.deepEqual(shown(chat), ['one 2/2', 'D 1/1']);

    chat.selectBranch(chat.turns[0].id, 0);
    assert.deepEqual(shown(chat), ['1 1/2', 'C 2/2']);
    chat.selectBranch(chat.turns[1].id, 0);
    await rest(chat);
    assert.deepEqual([shown(chat), agent.requests.length], [['1 1/2', 'A 1/2', '2 1/1', 'B 1/1'], 4]);
    assert.throws(() => chat.selectBranch(chat.turns[1].id, 2), RangeError);

    chat.deleteBranch(chat.turns[1].id);
    await chat.send('3');
    assert.deepEqual(sent(4), ['user: 1', 'assistant: C', 'user: 3']);
  });

  it('leave a question open in the branch that was left', async () => {
    const { chat, registry, props, sent } = start(['A', [{ tool: 'ask', id: 'c1' }], 'B']);
    registry.registerHumanInTheLoop({ name: 'ask', render });
    await chat.send('1');
    await chat.regenerate();
    chat.selectBranch(chat.turns[1].id, 0);
    assert.equal(chat.status, 'idle');
    chat.selectBranch(chat.turns[1].id, 1);
    await props('c1').respond('yes');
    await rest(chat);
    assert.deepEqual(sent(2), ['user: 1', 'call c1', 'c1 = yes']);
  });
});

describe('the shared state of a branch', () => {
  it('goes back for an edit, and forward again with the old branch', async () => {
    const { chat, agent } = start([[set({ step: 1 }), 'A'], [set({ step: 2, cart: ['tea'] }), 'B'], 'C']);
    await chat.send('1');
    await chat.send('2');
    await chat.edit(chat.turns[2].id, 'two');
    assert.deepEqual(agent.requests[2].state, { step: 1 });
    chat.selectBranch(chat.turns[2].id, 0);
    assert.deepEqual(chat.state, { step: 2, cart: ['tea'] });
    chat.deleteBranch(chat.turns[2].id);
    assert.deepEqual(chat.state, { step: 1 });
  });

  it('keeps the keys that the host has set since, also in the middle of a run', async () => {
    const { chat, agent } = start([[set({ cart: ['tea'], city: 'Oslo' }), 'A', { pause: true }], 'B']);
    const sending = chat.send('1');
    await agent.paused();
    chat.setState({ ...chat.state, theme: 'dark' });
    agent.resume();
    await sending;
    chat.setState({ ...chat.state, city: 'Rome' });
    await chat.edit(chat.turns[0].id, 'one');
    assert.deepEqual(agent.requests[1].state, { city: 'Rome', theme: 'dark' });
    chat.selectBranch(chat.turns[0].id, 0);
    assert.deepEqual(chat.state, { cart: ['tea'], city: 'Rome', theme: 'dark' });
  });

  it('goes back when a run that said nothing, or is still going, is regenerated', async () => {
    const { chat, agent } = start([[set({ n: 1 })], [set({ n: 2 }), 'A', { pause: true }], 'B']);
    await chat.send('1');
    void chat.regenerate();
    await agent.paused();
    await chat.regenerate();
    assert.deepEqual(
      agent.requests.map(({ state }) => state),
      [{}, {}, {}],
    );
    chat.selectBranch(chat.turns[1].id, 0);
    assert.deepEqual(chat.state, { n: 2 });
  });
});

describe('regenerating', () => {
  it('keeps the calls that a person or a handler answered, and the state up to them', async () => {
    const { chat, registry, agent, props, sent } = start([
      [set({ seat: 4 }), { tool: 'confirm', id: 'c1' }],
      [{ tool: 'book', id: 'c2' }],
      [set({ seat: 4, done: true }), { tool: 'weather', id: 'c3', result: 'sun' }, 'Booked.'],
      'Your ticket is booked.',
    ]);
    let bookings = 0;
    registry.registerHumanInTheLoop({ name: 'confirm', render });
    const unregister = registry.registerFrontendTool({ name: 'book', handler: () => `ticket ${++bookings}` });
    await chat.send('Book');
    await props('c1').respond('yes');
    await rest(chat);
    props('c2').setCardState('printed');
    unregister();

    await chat.regenerate();
    assert.deepEqual(sent(3), ['user: Book', 'call c1', 'c1 = yes', 'call c2', 'c2 = ticket 1']);
    assert.deepEqual([bookings, agent.requests[3].state, props('c2').cardState], [1, { seat: 4 }, 'printed']);
    assert.deepEqual(shown(chat), ['Book 1/1', 'Your ticket is booked. 2/2']);
    chat.selectBranch(chat.turns[1].id, 0);
    assert.deepEqual([chat.turns[1].text, props('c2').result], ['Booked.', 'ticket 1']);
  });

  it('keeps a call whose handler threw, since it may have had an effect', async () => {
    const { chat, registry, sent } = start([[{ tool: 'pay', id: 'c1' }], 'A', 'B']);
    registry.registerFrontendTool({ name: 'pay', handler: () => Promise.reject(new Error('Timed out')) });
    await chat.send('Pay');
    await chat.regenerate();
    assert.deepEqual(sent(2), ['user: Pay', 'call c1', 'c1 = Error: Timed out']);
  });

  it('keeps an approved call that Mastra sends only after its interrupt', async () => {
    const interrupt = { toolCallId: 'c1', metadata: { mastra: { toolName: 'refund', args: {} } } };
    const { chat, interrupts, sent } = start([
      [{ interrupt }],
      [{ tool: 'refund', id: 'c1', result: 'refunded' }, { tool: 'search', id: 'c2', result: 'found' }, 'A'],
      'B',
    ]);
    await chat.send('Refund');
    interrupts()[0].props.resolve({ approved: true });
    await rest(chat);
    await chat.regenerate();
    assert.deepEqual(sent(2), ['user: Refund', 'call c1', 'c1 = refunded']);
  });

  it('does not keep a component, a call of the server or a question that nobody answered', async () => {
    const calls = [
      { tool: 'chart', id: 'c1' },
      { tool: 'search', id: 'c2', result: 'found' },
      { tool: 'ask', id: 'c3' },
    ];
    const { chat, registry, sent } = start([calls, 'B']);
    registry.registerComponent({ name: 'chart', render });
    registry.registerHumanInTheLoop({ name: 'ask', render });
    await chat.send('1');
    await chat.regenerate();
    assert.deepEqual(sent(1), ['user: 1']);
  });
});

describe('setting messages', () => {
  const older = [
    { id: 'o1', role: 'user', content: 'Old' },
    { id: 'o2', role: 'assistant', content: 'Older' },
  ];

  it('keeps the branches, ratings and card state of the ids that remain', async () => {
    const { chat, props } = start(['A', 'B', [{ tool: 'search', id: 'c1' }]]);
    await chat.send('1');
    await chat.regenerate();
    await chat.send('2');
    chat.rate(chat.turns[1].id, 'up');
    chat.rate(chat.turns[3].id, 'down');
    props('c1').setCardState({ open: true });

    chat.messages = [...older, ...structuredClone(chat.messages)];
    assert.deepEqual(shown(chat), ['Old 1/1', 'Older 1/1', '1 1/1', 'B 2/2', '2 1/1', ' 1/1']);
    assert.deepEqual([chat.turns[3].rating, chat.turns[5].rating], ['up', 'down']);
    assert.deepEqual(props('c1').cardState, { open: true });
    chat.selectBranch(chat.turns[3].id, 0);
    assert.deepEqual(shown(chat), ['Old 1/1', 'Older 1/1', '1 1/1', 'A 1/2']);
  });

  it('selects the branch that has them', async () => {
    const { chat } = start(['A', 'B']);
    await chat.send('1');
    const saved = structuredClone(chat.messages);
    await chat.edit(chat.turns[0].id, 'one');
    chat.messages = saved;
    assert.deepEqual(shown(chat), ['1 1/2', 'A 1/1']);
  });
});

describe('the thread id on the wire', () => {
  async function wireIds(options, threadId?) {
    const { chat, agent } = start(() => 'ok', options);
    chat.openThread(threadId);
    const id = chat.threadId;
    await chat.send('1');
    await chat.edit(chat.turns[0].id, 'one');
    await chat.send('2');
    await chat.regenerate();
    chat.selectBranch(chat.turns[0].id, 0);
    await chat.send('3');
    assert.equal(chat.threadId, id);
    const ids = agent.requests.map((request) => request.threadId);
    return ids.map((each) => [...new Set([id, ...ids])].indexOf(each));
  }

  it('differs for each branch if the chat made the id, even one that the host hands back', async () => {
    assert.deepEqual(await wireIds({}), [0, 1, 1, 2, 0]);
    assert.deepEqual(await wireIds({}, start([]).chat.threadId), [0, 1, 1, 2, 0]);
    assert.deepEqual(await wireIds({ forkThreads: false }), [0, 0, 0, 0, 0]);
  });

  it("stays the host's own, unless it asks for forks", async () => {
    assert.deepEqual(await wireIds({}, 'order-7'), [0, 0, 0, 0, 0]);
    assert.deepEqual(await wireIds({ forkThreads: true }, 'order-7'), [0, 1, 1, 2, 0]);
  });
});

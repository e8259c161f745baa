import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { defaultPorts } from '../../../src/headless/default-ports.js';
import { Conversation } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { calls, finished, says, started, step } from '../../support/agent-work.js';
import { rest, start, until } from './harness.js';

const pause = { pause: true };
const ends = (usage) => ({ type: 'RUN_FINISHED', usage });
const stepsOf = (chat) => chat.steps.map(({ name, status }) => `${name} ${status}`);

describe('steps', () => {
  it('may overlap, are interrupted by Stop, and begin anew with each run', async () => {
    const { chat, agent } = start([
      [step('STARTED', 'plan'), step('STARTED', 'search'), step('FINISHED', 'plan'), pause],
      [step('STARTED', 'write'), 'Done'],
    ]);
    void chat.send('go');
    await agent.paused();
    assert.deepEqual(stepsOf(chat), ['plan complete', 'search running']);
    chat.stop();
    assert.deepEqual(stepsOf(chat), ['plan complete', 'search interrupted']);
    await chat.send('again');
    assert.deepEqual(stepsOf(chat), ['write complete']);
  });
});

describe('usage', () => {
  it("is summed over a turn's models and runs, a failed one included, and lacks what was not sent", async () => {
    const { chat, registry } = start([
      [
        { tool: 'look' },
        ends([
          { inputTokens: 10, outputTokens: 0 },
          { inputTokens: 5, reasoningTokens: 'many' },
        ]),
      ],
      ['Half', { type: 'RUN_ERROR', message: 'No', usage: [{ inputTokens: 20, totalTokens: 21 }, null] }],
      'No usage',
    ]);
    registry.registerFrontendTool({ name: 'look' });
    await chat.send('go');
    await chat.send('again');
    assert.deepEqual(
      chat.turns.map(({ usage }) => usage),
      [undefined, { inputTokens: 35, outputTokens: 0, totalTokens: 21 }, undefined, undefined],
    );
  });

  it('belongs to one alternative', async () => {
    const { chat } = start([
      ['One', ends([{ totalTokens: 1 }])],
      ['Two', ends([{ totalTokens: 2 }])],
    ]);
    await chat.send('go');
    await chat.regenerate();
    assert.deepEqual(chat.turns[1].usage, { totalTokens: 2 });
    chat.selectBranch(chat.turns[1].id, 0);
    assert.deepEqual(chat.turns[1].usage, { totalTokens: 1 });
  });
});

describe("the agent's work", () => {
  const work = [
    step('STARTED', 'research'),
    started('a', { name: 'Reader' }),
    ...calls('a', '1', 'search', 'ok'),
    says('a', 'Read it.'),
    finished('a'),
    started('b'),
    { type: 'SUBAGENT_ERROR', subagentRunId: 'b', message: 'No quota' },
    step('FINISHED', 'research'),
    'Done',
    ends([{ totalTokens: 7 }]),
  ];

  function assertWorkIsShown(chat) {
    const { parts, usage } = chat.turns[1];
    const lines = parts.map(
      ({ name, status, parts: inside, text }) => text ?? `${name} ${status} ${inside.length}`,
    );
    assert.deepEqual(lines, ['Reader complete 2', 'b failed 0', 'Done']);
    assert.deepEqual([usage, stepsOf(chat)], [{ totalTokens: 7 }, ['research complete']]);
  }

  it('stays with its branch, over a reload too', async () => {
    const options = { agent: new ScriptedAgent([work, ['Plain', ends([{ totalTokens: 1 }])]]) };
    const store = new MemoryStore();
    const first = await open(options, store);
    await first.chat.send('go');
    await first.chat.regenerate();
    await rest(first.chat);
    const { chat, release } = await open(options, store);
    const summary = () => [chat.turns[1].parts.map(({ name, text }) => text ?? name), chat.turns[1].usage];
    assert.deepEqual(summary(), [['Plain'], { totalTokens: 1 }]);
    chat.selectBranch(chat.turns[1].id, 0);
    assert.deepEqual(summary(), [['Reader', 'b', 'Done'], { totalTokens: 7 }]);
    first.release();
    release();
  });

  async function open(options, store?) {
    const chat = new Conversation({ ...options, persist: !!store }, undefined, {
      ...defaultPorts,
      openLocalStore: async () => store,
    });
    chat.openThread('t');
    const release = chat.retain();
    await rest(chat);
    return { chat, release };
  }

  /** A runtime that answers a connect with the run that it has streamed. */
  function runtime() {
    const agent = new ScriptedAgent([work]);
    const events = [];
    async function fetch(url, init) {
      if (String(url).endsWith('/info')) return Response.json({ version: '1.69.0', agents: { default: {} } });
      if (String(url).endsWith('/run')) {
        const input = JSON.parse(init.body);
        for await (const event of agent.run(input))
          events.push(event.type === 'RUN_STARTED' ? { ...event, input } : event);
      }
      const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
      return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
    }
    return { runtimeUrl: 'http://runtime.test', fetch };
  }

  for (const [way, options, createStore] of [
    ['a reload', () => ({ agent: new ScriptedAgent([work]) }), () => new MemoryStore()],
    ['a replay', runtime, () => undefined],
    ['a reload and a replay, and counts once', runtime, () => new MemoryStore()],
  ]) {
    it(`survives ${way}`, async () => {
      const [connection, store] = [options(), createStore()];
      const first = await open(connection, store);
      await first.chat.send('go');
      await rest(first.chat);
      assertWorkIsShown(first.chat);
      const second = await open(connection, store);
      assertWorkIsShown(second.chat);
      first.release();
      second.release();
    });
  }
});

describe('PredictState', () => {
  const predict = (...value) => ({ type: 'CUSTOM', name: 'PredictState', value });
  const document = { tool: 'write', tool_argument: 'text', state_key: 'document' };

  it('streams one argument, or all of them, into the state', async () => {
    const { chat, agent } = start([
      [
        predict(document, { tool: 'write', state_key: 'all' }, { tool: 7 }),
        { tool: 'other', args: { text: 'No' } },
        { tool: 'write', args: ['{"text":"Once up', pause, 'on","n":1}'] },
      ],
    ]);
    chat.setState({ kept: true });
    void chat.send('go');
    await until(() => chat.state.document === 'Once up');
    await agent.paused();
    agent.resume();
    await rest(chat);
    assert.deepEqual(chat.state, { kept: true, document: 'Once upon', all: { text: 'Once upon', n: 1 } });
  });

  it('gives way to a later snapshot, even before the end of the call', async () => {
    const [begin, args, end] = calls('', '1', 'write');
    const { chat } = start([
      [
        predict(document),
        begin,
        { ...args, delta: '{"text":"Draft"}' },
        { state: { document: 'Final' } },
        end,
      ],
    ]);
    await chat.send('go');
    assert.deepEqual(chat.state, { document: 'Final' });
  });

  it('puts back what the state held if the arguments are cut off', async () => {
    const { chat } = start([[predict(document), { tool: 'write', args: ['{"text":"Ha', pause] }]]);
    chat.setState({ document: 'Mine' });
    void chat.send('go');
    await until(() => chat.state.document === 'Ha');
    chat.stop();
    assert.deepEqual(chat.state, { document: 'Mine' });
  });
});

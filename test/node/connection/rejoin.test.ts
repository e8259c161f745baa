import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { defaultPorts } from '../../../src/headless/default-ports.js';
import { Conversation } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { calls, started as subagent } from '../../support/agent-work.js';
import { settle as rest, viewOf } from '../approvals/support.js';
import { args, call, end, FINISHED, patch, result, start, text } from '../wire/events.js';
import { transcript, until, watch } from '../wire/harness.js';
import { connect, CUT_OFF, HALF, REST, settle, started, useClock, WHOLE } from './support.js';

/** A chat whose reply was cut after the given events. */
async function dropped(t: TestContext, events: object[] = HALF) {
  const pass = useClock(t);
  const page = connect();
  const run = await page.ask();
  await run.send(started(run.input), events);
  await run.cut();
  async function failFiveTimes() {
    for (let i = 0; i < 5; i++) await pass(30_000).then(() => page.last().cut());
  }
  return { ...page, pass, failFiveTimes, STARTED: started(run.input), runId: run.input.runId };
}

describe('a connection to a runtime that breaks', () => {
  it('is rejoined after a second, and the reply goes on in the same part', async (t) => {
    const { chat, pass, last, actions, rows, errors, STARTED } = await dropped(t);
    const { key, streaming, interrupted } = chat.turns[1].parts[0];
    assert.deepEqual(
      [chat.status, chat.connection, streaming, interrupted],
      ['running', 'reconnecting', true, false],
    );
    await pass(999);
    assert.equal(actions(), 'run');
    await pass(1);
    await last().send(STARTED, HALF[0]);
    assert.deepEqual([chat.connection, chat.turns[1].text], ['ok', 'Half']);
    await last().end(HALF[1], REST, FINISHED);
    assert.deepEqual([rows(), actions(), errors, chat.status], [WHOLE, 'run connect', [], 'idle']);
    assert.deepEqual([chat.turns[1].parts[0].key, chat.turns[1].interrupted], [key, false]);
  });

  it('is tried at doubling intervals, and fails after five failures in a row', async (t) => {
    const { chat, pass, last, rows, errors } = await dropped(t);
    for (const delay of [1000, 2000, 4000, 8000, 16_000]) {
      const before = last();
      await pass(delay - 1);
      assert.deepEqual([last() === before, chat.connection], [true, 'reconnecting']);
      await pass(1);
      assert.deepEqual([last() === before, last().action], [false, 'connect']);
      await last().cut();
    }
    assert.deepEqual([chat.status, chat.connection, rows()], ['idle', 'ok', CUT_OFF]);
    assert.deepEqual(
      errors.map(({ code }) => code),
      ['network'],
    );
  });

  it('counts afresh after each attempt that brought something new', async (t) => {
    const { chat, pass, last, STARTED } = await dropped(t);
    const events = [STARTED, ...HALF];
    for (let i = 0; i < 8; i++) {
      await pass(1000);
      events.push({ ...HALF[1], delta: '.' });
      await last().send(events);
      await last().cut();
    }
    assert.deepEqual([chat.connection, chat.turns[1].text], ['reconnecting', 'Half........']);
  });

  it('waits as long as Retry-After asks, up to 30 seconds', async (t) => {
    const { pass, last, actions } = await dropped(t);
    await pass(1000);
    await last().answer(new Response('', { status: 503, headers: { 'retry-after': '90' } }));
    await pass(29_999);
    assert.equal(actions(), 'run connect');
    await pass(1);
    assert.equal(actions(), 'run connect connect');
  });

  for (const [status, code] of [
    [401, 'http'],
    [403, 'http'],
    [404, 'network'],
  ] as const) {
    it(`is given up at a ${status}`, async (t) => {
      const { chat, pass, last, rows } = await dropped(t);
      await pass(1000);
      await last().answer(new Response('', { status }));
      assert.deepEqual([chat.status, chat.failure?.code, rows()], ['idle', code, CUT_OFF]);
    });
  }

  it('fails if the runtime has lost the run, whatever else it replays', async (t) => {
    const { chat, pass, last, rows, actions } = await dropped(t);
    const heard: unknown[] = [];
    chat.on('event', (event) => heard.push(event));
    await pass(1000);
    await last().end({ type: 'RUN_STARTED', runId: 'older' }, text('old', 'Old'), FINISHED);
    assert.deepEqual([chat.failure?.code, rows(), actions(), heard], ['network', CUT_OFF, 'run connect', []]);
  });

  it('is looked for only once if the request got no answer at all', async (t) => {
    const pass = useClock(t);
    const { chat, ask, last, actions } = connect();
    await (await ask()).cut();
    await pass(1000);
    await last().cut();
    assert.deepEqual([chat.failure?.code, actions()], ['network', 'run connect']);
  });

  it('tells the runtime of a Stop, and tries no more', async (t) => {
    const { chat, pass, last, actions, rows, runId } = await dropped(t);
    chat.stop();
    await pass(60_000);
    assert.deepEqual([actions(), last().input, rows()], ['run stop', { runId }, CUT_OFF]);
    assert.deepEqual([chat.status, chat.connection, chat.stopped], ['idle', 'ok', true]);
  });

  it('is left alone at a thread switch', async (t) => {
    const { chat, pass, actions } = await dropped(t);
    chat.newThread();
    await pass(60_000);
    assert.deepEqual([actions(), chat.connection], ['run', 'ok']);
  });

  it('is rejoined while a reloaded page is following the run', async (t) => {
    const { open, last, rows, chat } = connect();
    const STARTED = started({ runId: 'r', messages: [{ id: 'u', role: 'user', content: 'Hi' }] } as never);
    await (await open('thread')).send(STARTED, HALF);
    await until(() => chat.status === 'running');
    const pass = useClock(t);
    await last().cut();
    assert.equal(chat.connection, 'reconnecting');
    await pass(1000);
    await last().end(STARTED, HALF, REST, FINISHED);
    assert.deepEqual([rows(), chat.status, chat.failure], [WHOLE, 'idle', undefined]);
  });
});

describe('the work of a run that is being rejoined', () => {
  const WORK = [
    { type: 'STEP_STARTED', stepName: 'research' },
    { type: 'SUBAGENT_STARTED', subagentRunId: 's', name: 'Researcher' },
    ...text('found', 'Found it').map((event) => ({ ...event, subagentRunId: 's' })),
  ];
  const statuses = (chat: any) => [chat.turns[1].parts[0].status, chat.steps[0].status];

  it('goes on running through every attempt, and ends with the run', async (t) => {
    const { chat, pass, last, STARTED } = await dropped(t, WORK);
    assert.deepEqual(statuses(chat), ['running', 'running']);
    await pass(1000);
    await last().cut();
    assert.deepEqual(statuses(chat), ['running', 'running']);
    await pass(2000);
    await last().send(STARTED, WORK);
    await last().cut();
    assert.deepEqual(statuses(chat), ['running', 'running']);
    await pass(4000);
    await last().end(STARTED, WORK, FINISHED);
    assert.deepEqual(statuses(chat), ['complete', 'complete']);
  });

  it('is cut off when rejoining is given up', async (t) => {
    const { chat, failFiveTimes } = await dropped(t, WORK);
    await failFiveTimes();
    assert.deepEqual(statuses(chat), ['failed', 'interrupted']);
  });

  it('is cut off by a Stop, and stays so in the next run', async (t) => {
    const { chat, pass, retry } = await dropped(t, WORK);
    chat.stop();
    assert.deepEqual(statuses(chat), ['failed', 'interrupted']);
    await pass(60_000);
    const run = await retry();
    await run.send(started(run.input), HALF);
    await run.cut();
    assert.deepEqual([chat.connection, (chat as any).turns[1].parts[0].status], ['reconnecting', 'failed']);
  });
});

describe('a call in a run that is rejoined', () => {
  it('shows its arguments as they arrive, without waiting for the next event', async (t) => {
    const { chat, pass, last, STARTED } = await dropped(t, [start('c', 'look')]);
    await pass(1000);
    await last().send(STARTED, start('c', 'look'));
    await last().send(args('c', '{"city":"Os'));
    // The transport holds deltas back for a moment, to join them.
    await pass(100);
    assert.equal(chat.call('c')!.arguments, '{"city":"Os');
    await last().end(args('c', 'lo"}'), end('c'), FINISHED);
  });
});

describe('the listeners of a run that is rejoined', () => {
  const toast = (value: string) => ({ type: 'CUSTOM', name: 'toast', value });
  const snapshot = (count: number) => ({ type: 'STATE_SNAPSHOT', snapshot: { count } });

  function listen(chat: Conversation): object[] {
    const heard: object[] = [];
    chat.on('event', (event) => heard.push(event));
    return heard;
  }

  it('hear each event once, however often the connection breaks', async (t) => {
    const opening = [toast('a'), patch({ op: 'add', path: '/count', value: 1 }), ...HALF];
    const { chat, pass, last, STARTED } = await dropped(t, opening);
    const heard = listen(chat);
    await pass(1000);
    await last().send(STARTED, opening, toast('a'));
    await last().cut();
    await pass(1000);
    await last().end(STARTED, opening, toast('a'), REST, FINISHED);
    assert.deepEqual(heard, [toast('a'), ...REST, FINISHED]);
  });

  it('miss nothing of a run that the runtime has compacted', async (t) => {
    const { chat, pass, last, STARTED } = await dropped(t, [snapshot(1), ...HALF]);
    const heard = listen(chat);
    await pass(1000);
    await last().end(STARTED, text('m', 'Half and half'), snapshot(2), FINISHED);
    assert.deepEqual(heard, [...REST, snapshot(2), FINISHED]);
  });

  it('hear nothing twice after Retry, and all of the next run', async (t) => {
    const { chat, failFiveTimes, retry, ask, STARTED } = await dropped(t, [toast('a')]);
    await failFiveTimes();
    const heard = listen(chat);
    await (await retry()).end(STARTED, toast('a'), FINISHED);
    await (await ask('Again')).end(toast('a'), FINISHED);
    assert.deepEqual(heard, [FINISHED, toast('a'), FINISHED]);
  });
});

describe('Retry after rejoining was given up', () => {
  it('rejoins, and runs the browser tool whose call was cut off', async (t) => {
    const opening = [...text('m', 'Looking'), start('c', 'look'), args('c', '{"n":')];
    const { chat, failFiveTimes, retry, rows, last, STARTED } = await dropped(t, opening);
    chat.registry.registerFrontendTool({ name: 'look', description: '', handler: () => 'seen' });
    await failFiveTimes();
    assert.match(rows()[2], /failed$/);

    const rejoin = await retry();
    assert.deepEqual([rejoin.action, chat.connection, chat.failure], ['connect', 'reconnecting', undefined]);
    await rejoin.end(STARTED, opening, args('c', '1}'), end('c'), FINISHED);
    assert.deepEqual(rows(), ['user: Hi', 'assistant: Looking', 'look {"n":1} -> seen']);
    assert.equal(last().input.messages.at(-1)!.content, 'seen');
  });

  it('posts nothing while the runtime cannot be reached', async (t) => {
    const { chat, failFiveTimes, retry, rows, last } = await dropped(t);
    await failFiveTimes();
    await (await retry()).cut();
    assert.deepEqual([last().action, chat.failure?.code, rows()], ['connect', 'network', CUT_OFF]);
  });

  it('posts the run again if the runtime has lost it', async (t) => {
    const { failFiveTimes, retry, rows, last } = await dropped(t);
    await failFiveTimes();
    await (await retry()).end();
    assert.deepEqual([last().action, last().input.messages.length], ['run', 1]);
    await last().end(started(last().input), HALF, REST, FINISHED);
    assert.deepEqual(rows(), WHOLE);
  });
});

describe('an agent with a rejoin method', () => {
  const RUN = [{ type: 'RUN_STARTED' }, patch({ op: 'add', path: '/list/-', value: 1 }), ...HALF];

  function createAgent(afterRun: () => Promise<unknown>) {
    const inputs: any[] = [];
    const agent = {
      async *run(input) {
        inputs.push(input);
        yield* RUN;
        await afterRun();
      },
      async *rejoin(input) {
        inputs.push(input);
        yield* [...RUN, ...REST, FINISHED];
      },
    };
    return { agent, inputs };
  }

  it('is given the same request, and no patch is applied twice', async (t) => {
    const pass = useClock(t);
    const { agent, inputs } = createAgent(() => Promise.reject(new Error('The socket closed.')));
    const { chat, errors } = watch({ agent });
    chat.state = { list: [] };
    void chat.send('Hi');
    await settle();
    assert.equal(chat.connection, 'reconnecting');
    await pass(1000);
    assert.deepEqual([transcript(chat), chat.state, errors, inputs.length], [WHOLE, { list: [1] }, [], 2]);
    assert.deepEqual(inputs[1], inputs[0]);
  });

  it('keeps what the host has put in the state since the run began', async (t) => {
    const pass = useClock(t);
    const { agent } = createAgent(() => Promise.reject(new Error('The socket closed.')));
    const { chat } = watch({ agent });
    chat.state = { list: [], title: 'Old' };
    void chat.send('Hi');
    await settle();
    chat.state = { ...chat.state, title: 'New' };
    await pass(1000);
    assert.deepEqual([transcript(chat), chat.state], [WHOLE, { list: [1], title: 'New' }]);
  });

  it('is rejoined after a reload', async () => {
    const { agent, inputs } = createAgent(() => new Promise(() => {}));
    const store = new MemoryStore();
    function load() {
      const ports = { ...defaultPorts, openLocalStore: async () => store };
      const chat = new Conversation({ agent, persist: true }, undefined, ports);
      chat.openThread('thread');
      chat.retain();
      return chat;
    }
    const first = load();
    await settle();
    first.state = { list: [] };
    void first.send('Hi');
    await until(() => first.turns[1]?.text);
    first.disconnect();

    const second = load();
    await until(() => second.status === 'idle' && second.turns.length);
    assert.deepEqual([transcript(second), second.state, second.failure], [WHOLE, { list: [1] }, undefined]);
    assert.deepEqual([inputs[1].runId, inputs[1].messages], [inputs[0].runId, inputs[0].messages]);
  });
});

describe('an agent with a rejoin method, which uses the same ids in every reply', () => {
  const interrupt = { id: 'i', reason: 'confirm', toolCallId: 'c' };

  /** Two orders, each of them approved. The run with the number `cutRun` is cut after `cutAfter` events. */
  async function orderTwice(cutRun?: number, cutAfter = 0) {
    const scripted = new ScriptedAgent(({ resume, messages }) => {
      const content = `Paid for ${messages.findLast(({ role }) => role === 'user').content}`;
      if (resume) return [{ type: 'TOOL_CALL_RESULT', toolCallId: 'c', messageId: content, content }];
      return [subagent('shop'), ...calls('shop', 'c', 'pay'), { interrupt }];
    });
    const runs = [];
    const agent = {
      async *run(input, options) {
        const events = [];
        for await (const event of scripted.run(input, options)) events.push(event);
        const isCut = runs.push(events) === cutRun;
        yield* isCut ? events.slice(0, -1).slice(0, cutAfter) : events;
      },
      async *rejoin() {
        yield* runs.at(-1);
      },
    };
    const chat = new Conversation({ agent }, undefined, { ...defaultPorts, waitForNetwork: async () => {} });
    const { parts, interrupt: question } = viewOf(chat);
    for (const [index, order] of ['tea', 'cake'].entries()) {
      await chat.send(order);
      await question(index).approval.approve();
      await rest(chat);
    }
    const groups = chat.turns.map((turn) => turn.parts[0].name);
    return { groups, results: parts('toolCall').map(({ result }) => result) };
  }

  it('ends as if it had not been cut, wherever the second reply is cut', async () => {
    const whole = {
      groups: [undefined, 'shop', undefined, 'shop'],
      results: ['Paid for tea', 'Paid for cake'],
    };
    assert.deepEqual(await orderTwice(), whole);
    for (const cutAfter of [1, 2, 3, 4, 5]) assert.deepEqual(await orderTwice(3, cutAfter), whole);
    for (const cutAfter of [1, 2]) assert.deepEqual(await orderTwice(4, cutAfter), whole);
  });
});

describe('a regenerated reply of an agent with a rejoin method', () => {
  it('goes on in its own branch, although it has the ids of the old reply', async () => {
    const reply = (words: string) => [
      ...call('c', 'search'),
      result('c', words),
      ...text('m', words),
      FINISHED,
    ];
    for (const cutAfter of [1, 4, 6]) {
      const runs = [reply('Old'), reply('New').slice(0, cutAfter)];
      const agent = {
        async *run() {
          yield* runs.shift();
        },
        async *rejoin() {
          yield* reply('New');
        },
      };
      const chat = new Conversation({ agent }, undefined, {
        ...defaultPorts,
        waitForNetwork: async () => {},
      });
      const shown = () => chat.turns[1].parts.map((part) => part.result ?? part.text);
      await chat.send('Hi');
      void chat.regenerate();
      await rest(chat);
      assert.deepEqual(shown(), ['New', 'New']);
      chat.selectBranch(chat.turns[1].id, 0);
      assert.deepEqual(shown(), ['Old', 'Old']);
    }
  });
});

// Opening a thread never writes to a threadStore, but all that is done to it afterwards is saved.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Conversation } from '../../../src/headless/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { pay, registerPay, viewOf } from '../approvals/support.js';
import { echo, fakeClock, hostStore, open, texts } from './support.js';

const pause = { pause: true };
const offline = () => Promise.reject(new Error('Offline'));
const interrupt = (id) => ({ interrupt: { id, reason: 'confirmation' } });
const titleIn = async (store) => (await store.list({})).threads[0].title;

/** A thread whose first reply is `reply`, and a function that opens it on one more device. */
async function storedThread(t, reply) {
  const wait = fakeClock(t);
  const threadStore = hostStore();
  async function device(agent = new ScriptedAgent(() => reply)) {
    const { chat } = await open({ threadStore, agent });
    registerPay(chat);
    await wait(100);
    return { chat, agent, ...viewOf(chat) };
  }
  const first = await device();
  void first.chat.send('Hi');
  await wait(1500, 500);
  return { wait, threadStore, device, first };
}

describe('the first change to a reopened thread is saved', () => {
  it('if it approves a call that waits behind another', async (t) => {
    const { wait, device } = await storedThread(t, [pay('c1'), pay('c2')]);
    await (await device()).call('c2').approval.approve();
    await wait(1500, 500);
    assert.deepEqual((await device()).open(), ['c1']);
  });

  it('if it declines the second of three calls', async (t) => {
    const { wait, device, first } = await storedThread(t, [pay('c1'), pay('c2'), pay('c3')]);
    first.call('c1').approval.decline();
    await wait(1500, 500);
    (await device()).call('c2').approval.decline();
    await wait(1500, 500);
    assert.deepEqual((await device()).open(), ['c3']);
  });

  it('if it answers the second of three interrupts', async (t) => {
    const { wait, device, first } = await storedThread(t, ['i1', 'i2', 'i3'].map(interrupt));
    await first.interrupt(0).resolve('one');
    await wait(1500, 500);
    await (await device()).interrupt(1).resolve('two');
    await wait(1500, 500);
    assert.equal((await device()).interrupt(1).outcome, 'answered');
  });

  it('if it is a Stop at an open question', async (t) => {
    const { wait, device } = await storedThread(t, [{ tool: 'ask' }]);
    (await device()).chat.stop();
    await wait(1500, 500);
    assert.equal((await device()).chat.status, 'idle');
  });

  it('if the host rewrites the text of a message', async (t) => {
    const { wait, device } = await storedThread(t, ['Your PIN is 1234']);
    const { chat } = await device();
    const [question, answer] = chat.messages;
    chat.messages = [question, { ...answer, content: 'Removed' }];
    await wait(1500, 500);
    assert.deepEqual(texts((await device()).chat), ['Hi', 'Removed']);
  });

  it('if it is a new title while the thread loads', async (t) => {
    const { wait, threadStore } = await storedThread(t, ['Hello']);
    threadStore.before = () => new Promise((resolve) => setTimeout(resolve, 500));
    const chat = new Conversation({ threadStore, agent: echo() });
    chat.openThread('t');
    chat.retain();
    await wait(100);
    void chat.renameThread('t', 'Greetings');
    await wait(3000, 500);
    assert.equal(await titleIn(threadStore.memory), 'Greetings');
  });

  it('if it is a new title after the load has failed', async (t) => {
    const { wait, threadStore, device } = await storedThread(t, ['Hello']);
    threadStore.before = offline;
    const { chat } = await device();
    await chat.renameThread('t', 'Greetings');
    threadStore.before = () => {};
    chat.retry();
    await wait(1500, 500);
    assert.deepEqual([texts(chat), await titleIn(threadStore)], [['Hi', 'Hello'], 'Greetings']);
  });
});

describe('a thread that is opened in the middle of a run', () => {
  it('is not written to when it loads only after Retry', async (t) => {
    const { wait, threadStore, device } = await storedThread(t, [{ text: ['So far', pause] }]);
    threadStore.before = offline;
    const { chat } = await device();
    threadStore.before = () => {};
    threadStore.calls.length = 0;
    chat.retry();
    await wait(1500, 500);
    assert.deepEqual([texts(chat), threadStore.calls], [['Hi', 'So far'], ['load']]);
  });

  it('is not written to by a chat that has changed it before', async (t) => {
    const { wait, threadStore, device, first } = await storedThread(t, ['Hello']);
    first.chat.disconnect();
    await wait(100);
    void (await device(new ScriptedAgent([[{ text: ['So far', pause] }]]))).chat.send('More');
    await wait(1500, 500);
    threadStore.calls.length = 0;
    first.chat.retain();
    await wait(1500, 500);
    assert.deepEqual([texts(first.chat).at(-1), threadStore.calls], ['So far', ['load']]);
  });

  for (const [kind, reply] of Object.entries({
    text: [{ text: ['One', pause, ' two'] }],
    'a question': [{ tool: 'ask' }, pause],
    'an approval': [pay('c1'), pause],
  })) {
    it(`shows how the run ended in ${kind}, once a draft has been saved`, async (t) => {
      const { wait, device, first } = await storedThread(t, reply);
      const { chat } = await device();
      assert.equal(chat.failure.code, 'incomplete-run');
      first.agent.resume();
      await wait(1500, 500);
      chat.draft = { text: 'And' };
      await wait(1500, 500);
      const shown = ({ turns, status, failure }) => JSON.stringify([turns, status, failure]);
      assert.equal(shown(chat), shown(first.chat));
    });
  }

  /** An agent whose run goes on at the server, until `finish` is called. */
  function backgroundAgent(ending) {
    let finish;
    const finished = new Promise((resolve) => (finish = resolve));
    const requests = [];
    async function* rejoin({ threadId, runId, messages }) {
      yield { type: 'RUN_STARTED', threadId, runId };
      yield { type: 'TEXT_MESSAGE_CHUNK', messageId: runId, delta: 'One' };
      await finished;
      yield { type: 'TEXT_MESSAGE_CHUNK', messageId: runId, delta: ' two' };
      if (messages.length === 1) yield* ending;
      yield { type: 'RUN_FINISHED', threadId, runId };
    }
    function run(input) {
      requests.push(input);
      return rejoin(input);
    }
    return { run, rejoin, finish, requests };
  }

  it('saves the reply that it rejoined, which the server may not keep', async (t) => {
    const wait = fakeClock(t);
    const threadStore = hostStore();
    const agent = backgroundAgent([]);
    const first = await open({ threadStore, agent });
    void first.chat.send('Hi');
    await wait(1500, 500);
    first.chat.disconnect();
    await wait(100);
    agent.finish();
    await open({ threadStore, agent });
    await wait(1500, 500);
    const { chat } = await open({ threadStore });
    assert.deepEqual([texts(chat), chat.failure], [['Hi', 'One two'], undefined]);
  });

  for (const slowSide of [0, 1]) {
    for (const needsApproval of [false, true]) {
      const name = `${needsApproval ? 'approved' : 'plain'} handler, if device ${slowSide + 1} saves last`;
      it(`does not disturb the device that began the run, or its ${name}`, async (t) => {
        const wait = fakeClock(t);
        const { memory } = hostStore();
        const stores = [hostStore(memory), hostStore(memory)];
        const call = {
          type: 'TOOL_CALL_CHUNK',
          toolCallId: 'c1',
          toolCallName: 'pay',
          delta: '{"amount":9}',
        };
        const agent = backgroundAgent([call]);
        const chats = stores.map((threadStore) => new Conversation({ threadStore, agent }));
        const paid = chats.map((chat) => registerPay(chat, { needsApproval }));
        for (const chat of chats) chat.openThread('t');
        void chats[0].send('Hi');
        await wait(1500, 500);
        chats[1].retain();
        await wait(1000, 250);
        stores[slowSide].before = () => new Promise((resolve) => setTimeout(resolve, 200));
        agent.finish();
        await wait(3000, 100);
        await viewOf(chats[0]).call('c1').approval?.approve();
        await wait(5000, 100);

        const { chat } = await open({ threadStore: hostStore(memory) });
        assert.deepEqual([paid, agent.requests.length], [[[9], []], 2]);
        assert.deepEqual([chat.messages, chat.turns[1].branch.count], [chats[0].messages, 1]);
        assert.deepEqual([viewOf(chat).call('c1').result, chat.failure], ['Paid 9', undefined]);
      });
    }
  }
});

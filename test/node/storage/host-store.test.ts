import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { assertValidRequest } from '../wire/harness.js';
import { dump, echo, fakeClock, hostStore, lastPart, open, settle, texts, until } from './support.js';

const pause = { pause: true };
const count = (store, method) => store.calls.filter((call) => call === method).length;
const failing = (method) => (called) =>
  called === method ? Promise.reject(new Error('Offline')) : undefined;

async function storeWithOneTurn() {
  const threadStore = hostStore();
  const first = await open({ threadStore });
  await first.chat.send('Hi');
  await settle();
  return { threadStore, ...first };
}

describe('a threadStore', () => {
  it('gives another device the messages, state, draft, rating and title', async (t) => {
    const wait = fakeClock(t);
    const { threadStore, chat } = await storeWithOneTurn();
    chat.setState({ n: 1 });
    chat.draft = { text: 'And' };
    chat.rate(chat.turns[1].id, 'up');
    await chat.renameThread('t', 'Greetings');
    await wait(1000);
    const other = (await open({ threadStore })).chat;
    assert.deepEqual([other.turns, other.state, other.draft], [chat.turns, { n: 1 }, chat.draft]);
    assert.deepEqual(
      (await other.listThreads({ query: 'greet' })).map(({ title }) => title),
      ['Greetings'],
    );
    assert.deepEqual(await other.listThreads({ query: 'nothing' }), []);
  });

  it('is not written to by opening a thread, even one whose run was lost, nor by a draft alone', async (t) => {
    const wait = fakeClock(t);
    const threadStore = hostStore();
    const first = await open({ threadStore, agent: new ScriptedAgent([[{ text: ['So far', pause] }]]) });
    void first.chat.send('Hi');
    await wait(1000);
    threadStore.calls.length = 0;
    const { chat } = await open({ threadStore });
    const fresh = await open({ threadStore, threadId: '' });
    fresh.chat.draft = { text: 'unsent' };
    await wait(3000);
    assert.deepEqual(
      [texts(chat), chat.failure.code, texts(fresh.chat)],
      [['Hi', 'So far'], 'incomplete-run', []],
    );
    assert.deepEqual(threadStore.calls, ['load']);
  });

  it('gets streaming text and drafts at most once a second', async (t) => {
    const wait = fakeClock(t);
    const threadStore = hostStore();
    const agent = new ScriptedAgent([[{ text: Array(40).fill(['word ', pause]).flat() }]]);
    const { chat } = await open({ threadStore, agent });
    void chat.send('Hi');
    await settle();
    threadStore.calls.length = 0;
    for (let i = 0; i < 30; i++) {
      agent.resume();
      chat.draft = { text: `${i}` };
      await wait(100);
    }
    assert.equal(count(threadStore, 'save'), 3);
  });

  it('is tried again after 1 s, doubling up to 30 s, while the chat says so and goes on', async (t) => {
    const wait = fakeClock(t);
    const { threadStore, chat, errors } = await storeWithOneTurn();
    threadStore.before = failing('save');
    await chat.send('More');
    await settle();
    assert.deepEqual(
      [texts(chat).at(-1), chat.saving, errors.map(({ code }) => code)],
      ['Re More', false, ['storage-failed']],
    );

    const gaps = [];
    for (let seconds = 1; gaps.length < 7; seconds++) {
      const before = count(threadStore, 'save');
      await wait(1000, 1000);
      if (count(threadStore, 'save') === before) continue;
      gaps.push(seconds);
      seconds = 0;
    }
    assert.deepEqual(gaps, [1, 2, 4, 8, 16, 30, 30]);
    threadStore.before = () => {};
    await wait(30_000, 1000);
    assert.equal(chat.saving, true);
    assert.deepEqual(texts((await open({ threadStore })).chat), texts(chat));
  });

  it('goes on saving a thread that was left while it failed', async (t) => {
    const wait = fakeClock(t);
    const { threadStore, chat } = await storeWithOneTurn();
    threadStore.before = failing('save');
    await chat.send('More');
    chat.newThread();
    await settle();
    threadStore.before = () => {};
    await wait(10_000, 1000);
    assert.equal(texts((await open({ threadStore })).chat).at(-1), 'Re More');
  });

  it('holds an answer back until it is saved, or for 5 s', async (t) => {
    const wait = fakeClock(t);
    const threadStore = hostStore();
    const { chat, agent } = await open({ threadStore, agent: new ScriptedAgent([[{ tool: 'ask' }], 'ok']) });
    await chat.send('Hi');
    await settle();
    threadStore.before = () => new Promise(() => {});
    void lastPart(chat).respond('yes');
    await wait(4900, 100);
    assert.deepEqual([agent.requests.length, chat.saving], [1, true]);
    await wait(200);
    assert.deepEqual([agent.requests.length, chat.saving], [2, false]);
  });

  it('shows a failed load as an error with Retry, and sends nothing without the history', async () => {
    const { threadStore } = await storeWithOneTurn();
    threadStore.before = failing('load');
    const { chat, agent } = await open({ threadStore });
    assert.match(chat.failure.message, /could not be loaded: Offline/);
    await chat.send('More');
    assert.deepEqual([agent.requests, chat.draft.text], [[], 'More']);
    threadStore.before = () => {};
    chat.retry();
    await until(() => chat.status === 'idle');
    assert.deepEqual([texts(chat), chat.failure, agent.requests], [['Hi', 'Re Hi'], undefined, []]);
  });

  it('rejects a list that fails, and names a method that breaks the contract', async () => {
    const { threadStore, chat, errors } = await storeWithOneTurn();
    threadStore.before = failing('list');
    await assert.rejects(chat.listThreads(), /could not be listed: Offline/);
    threadStore.save = async () => {};
    await chat.renameThread('t', 'Other');
    assert.match(errors[0].message, /save must resolve to true or false/);
    await chat.clearThreads();
  });

  it('loads the open thread when it is first set, and only takes over when it is replaced', async () => {
    const { threadStore } = await storeWithOneTurn();
    const { chat, options } = await open({});
    chat.configure({ ...options, threadStore });
    await until(() => chat.turns.length === 2 && chat.status === 'idle');
    const { turns } = chat;
    const later = hostStore(threadStore.memory);
    threadStore.calls.length = 0;
    chat.configure({ ...options, threadStore: later });
    await settle();
    assert.deepEqual([chat.turns === turns, later.calls], [true, []]);
    await chat.send('More');
    assert.deepEqual([threadStore.calls, count(later, 'save') > 0], [[], true]);
  });

  it('never gets the pending saves of the user before, and is not called by clearThreads', async (t) => {
    const wait = fakeClock(t);
    const [alices, bobs] = [hostStore(), hostStore()];
    const { chat } = await open({ threadStore: alices, persist: 'alice' });
    alices.before = failing('save');
    await chat.send("Alice's secret");
    chat.configure({ agent: echo(), threadStore: bobs, persist: 'bob' });
    alices.calls.length = 0;
    await wait(5000, 1000);
    assert.deepEqual([texts(chat), alices.calls, bobs.calls], [[], [], ['load']]);

    await chat.send('Hi');
    await settle();
    bobs.calls.length = 0;
    await chat.clearThreads();
    await wait(2000, 1000);
    assert.deepEqual([texts(chat), bobs.calls], [[], []]);
    assert.doesNotMatch(await dump(bobs.memory, ['t']), /secret/);
  });

  it('does not show a thread that is opened again while it is being deleted', async (t) => {
    const wait = fakeClock(t);
    const { threadStore, chat } = await storeWithOneTurn();
    threadStore.before = (method) => method === 'delete' && new Promise((done) => setTimeout(done, 500));
    void chat.deleteThread('t');
    chat.openThread('t');
    await wait(1000);
    assert.deepEqual([texts(chat), chat.status], [[], 'idle']);
  });

  it('gives up a delete that never answers, so that it does not hold up clearThreads', async (t) => {
    const wait = fakeClock(t);
    const { threadStore, chat, errors } = await storeWithOneTurn();
    threadStore.before = () => new Promise(() => {});
    void chat.deleteThread('other');
    let isCleared = false;
    void chat.clearThreads().then(() => (isCleared = true));
    await wait(30_000, 10_000);
    assert.equal(isCleared, true);
    assert.match(errors[0].message, /not deleted: the store did not answer/);
  });

  it('renames a thread that is not open', async () => {
    const { threadStore } = await storeWithOneTurn();
    const { chat } = await open({ threadStore, threadId: 'other' });
    await chat.renameThread('t', ' Greetings ');
    await assert.rejects(chat.renameThread('unknown', 'Title'), /no thread with the id "unknown"/);
    await assert.rejects(chat.renameThread('t', ' '), /not blank/);
    chat.openThread('t');
    await chat.send('More');
    assert.deepEqual(
      (await threadStore.list({})).threads.map(({ title }) => title),
      ['Greetings'],
    );
  });
});

describe('two devices on a threadStore', () => {
  it('keep the turns of both as branches, each with its own selected', async () => {
    const { threadStore, chat: a } = await storeWithOneTurn();
    const b = (await open({ threadStore })).chat;
    await a.send('From A');
    await b.send('From B');
    await settle();
    assert.deepEqual(
      [texts(b).slice(2), b.turns[2].branch],
      [['From B', 'Re From B'], { index: 1, count: 2 }],
    );
    b.selectBranch(b.turns[2].id, 0);
    assert.deepEqual(texts(b), texts(a));
    await a.send('Again');
    await settle();
    assert.deepEqual(
      [texts(a).slice(2), a.turns[2].branch.count],
      [['From A', 'Re From A', 'Again', 'Re Again'], 2],
    );
  });

  it('send a valid history when each got the same call id, in different turns', async () => {
    const threadStore = hostStore();
    const call = { type: 'TOOL_CALL_CHUNK', toolCallId: 'call_0', toolCallName: 'ask', delta: '{}' };
    let resume;
    async function* run({ runId }) {
      yield { type: 'TEXT_MESSAGE_CHUNK', messageId: runId, delta: 'Let me ask' };
      await new Promise((resolve) => (resume = resolve));
      yield call;
      yield { type: 'RUN_FINISHED' };
    }
    const a = await open({ threadStore, agent: { run } });
    void a.chat.send('From A');
    await until(() => texts(a.chat).length === 2);
    a.chat.renameThread('t', 'Saves the reply so far');
    await settle();

    // The second device takes the reply for dead and goes on below it, before the first gets its call.
    const b = await open({ threadStore, agent: new ScriptedAgent([[call]]) });
    await b.chat.send('From B');
    await settle();
    resume();
    await settle();

    const { chat, agent } = await open({ threadStore });
    await chat.send('Last');
    const calls = agent.requests[0].messages.flatMap(({ toolCalls = [] }) => toolCalls);
    assert.deepEqual(
      calls.map(({ id }) => id),
      ['call_0-2', 'call_0'],
    );
    assertValidRequest(agent.requests[0]);
  });

  it('list the open thread under the title that the other gave it', async () => {
    const { threadStore, chat } = await storeWithOneTurn();
    await (await open({ threadStore, threadId: 'other' })).chat.renameThread('t', 'Greetings');
    assert.equal((await chat.listThreads())[0].title, 'Greetings');
  });

  it('let the first answer stand, and tell the agent once', async () => {
    const threadStore = hostStore();
    const agent = new ScriptedAgent([[{ tool: 'ask' }], 'ok']);
    const a = (await open({ threadStore, agent })).chat;
    await a.send('Hi');
    await settle();
    const b = (await open({ threadStore, agent })).chat;
    await lastPart(a).respond('from a');
    await settle();
    await lastPart(b).respond('from b');
    await settle();
    assert.deepEqual([b.messages, b.status, b.paused, agent.requests.length], [a.messages, 'idle', false, 2]);
    assert.equal(b.turns[1].parts[0].result, 'from a');
  });

  it("watch the other's run without cutting it off", async (t) => {
    const wait = fakeClock(t);
    const threadStore = hostStore();
    const agent = new ScriptedAgent(['Hello', [{ text: ['One', pause, ' two'] }]]);
    const a = (await open({ threadStore, agent })).chat;
    await a.send('Hi');
    await settle();
    const b = (await open({ threadStore })).chat;
    void a.send('Count');
    await wait(1000);
    b.draft = { text: 'typing' };
    await wait(1000);
    assert.deepEqual([texts(b).at(-1), b.status], ['One', 'running']);
    agent.resume();
    await wait(3000);
    assert.deepEqual([b.turns, b.status, b.failure], [a.turns, 'idle', undefined]);
    assert.deepEqual([texts(a).at(-1), a.turns.at(-1).interrupted], ['One two', false]);
  });

  it('keep a thread deleted after the answer to its first save was lost, if the store refuses its id', async (t) => {
    const wait = fakeClock(t);
    const threadStore = hostStore();
    const { save } = threadStore;
    threadStore.save = (...args) => save(...args).then(() => Promise.reject(new Error('No answer')));
    const { chat } = await open({ threadStore });
    await chat.send('Hi');
    await settle();
    await threadStore.delete('t');
    threadStore.save = async () => false;
    await wait(3000, 500);
    assert.deepEqual([chat.deleted, await chat.listThreads()], [true, []]);
  });

  it('stop, say so, and never save again, once the other has deleted the thread', async (t) => {
    const wait = fakeClock(t);
    const { threadStore, chat: a } = await storeWithOneTurn();
    const b = await open({ threadStore, agent: new ScriptedAgent([[{ text: ['So far', pause] }], 'ok']) });
    await a.deleteThread('t');
    await b.chat.send('Still there?');
    assert.deepEqual([b.chat.status, b.chat.saving], ['idle', false]);
    assert.match(b.errors[0].message, /deleted elsewhere/);
    await b.chat.send('Hello?');
    b.chat.newThread();
    await wait(60_000, 5000);
    assert.deepEqual([(await threadStore.list({})).threads, await b.chat.listThreads()], [[], []]);
  });
});

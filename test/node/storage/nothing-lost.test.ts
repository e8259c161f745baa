import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { browser, dump, echo, fakeClock, lastPart, open, settle, texts, until } from './support.js';

const pause = { pause: true };

/** A function that opens tabs of one browser, and its store. */
function tabs() {
  const { ports, storeOf } = browser();
  return {
    store: storeOf('ada'),
    storeOf,
    openTab: (options = {}) => open({ ports, persist: 'ada', ...options }),
  };
}

/** Registers a handler that waits until the test lets it go on. */
function slowTool(chat, then = (_context) => {}) {
  const tool = { context: undefined, finish: undefined };
  chat.registry.registerFrontendTool({
    name: 'pay',
    async handler(_, context) {
      tool.context = context;
      await new Promise((resolve) => (tool.finish = resolve));
      await then(context);
    },
  });
  return tool;
}

describe('nothing is leaked', () => {
  for (const [how, remove] of Object.entries({
    deletes: (chat) => chat.deleteThread('t'),
    clears: (chat) => chat.clearThreads(),
  })) {
    it(`when another tab ${how} a thread that is streaming`, async (t) => {
      const wait = fakeClock(t);
      const { store, openTab } = tabs();
      const a = await openTab({
        agent: new ScriptedAgent([[{ text: ['So far', pause, ' tail'] }, { tool: 'pay' }]]),
      });
      const tool = slowTool(a.chat);
      const sent = a.chat.send('Hi');
      a.chat.draft = { text: 'private' };
      await wait(200);
      await remove((await openTab({ threadId: 'other' })).chat);
      await sent;
      await wait(500);
      assert.deepEqual([a.chat.status, texts(a.chat), tool.context], ['idle', [], undefined]);
      assert.equal(await dump(store, ['t', a.chat.threadId]), '[null,null]');
    });
  }

  it('by an upload that goes on after another tab has deleted its thread', async () => {
    const { openTab } = tabs();
    let signal;
    const upload = (_, context) => new Promise(() => (signal = context.signal));
    const { chat } = await openTab({ upload });
    await chat.send('Hi');
    void chat.attach([new File(['private'], 'notes.txt')]);
    await until(() => signal);
    await (await openTab()).chat.deleteThread('t');
    await settle();
    assert.deepEqual([signal.aborted, chat.uploads], [true, []]);
  });

  it('by a draft or a queued message after clearThreads', async (t) => {
    const wait = fakeClock(t);
    for (const queued of [false, true]) {
      const { store, openTab } = tabs();
      const { chat } = await openTab({ threadId: '', agent: new ScriptedAgent([[pause]]) });
      const { threadId } = chat;
      if (queued) for (const text of ['Hi', 'my PIN is 1234']) void chat.send(text);
      else chat.draft = { text: 'my PIN is 1234' };
      await wait(200);
      await chat.clearThreads();
      await wait(200);
      assert.deepEqual([chat.draft.text, await dump(store, [threadId, chat.threadId])], ['', '[null,null]']);
    }
  });

  it("by a handler that outlives its user's session", async (t) => {
    const wait = fakeClock(t);
    const { storeOf, openTab } = tabs();
    const { chat } = await openTab({ agent: new ScriptedAgent([[{ tool: 'pay' }]]) });
    let seen;
    const tool = slowTool(chat, async ({ agent }) => {
      agent.setState({ card: 'secret' });
      agent.stop();
      await Promise.all([agent.send('secret'), agent.run()]);
      seen = JSON.stringify(agent.messages);
    });
    void chat.send('Pay');
    await until(() => tool.context);
    const agent = echo();
    chat.configure({ agent, persist: 'bob' });
    await chat.send('I am Bob');
    tool.finish();
    await wait(200);
    await chat.send('Again');
    assert.doesNotMatch(
      JSON.stringify([agent.requests, chat.draft]) + (await dump(storeOf('bob'), ['t'])),
      /secret/,
    );
    assert.deepEqual([agent.requests.length, /Bob/.test(seen)], [2, false]);
  });
});

describe('nothing is lost', () => {
  it("when Stop in one tab has to reach the other's handler", async () => {
    const { openTab } = tabs();
    const a = await openTab({ agent: new ScriptedAgent([[{ tool: 'pay' }]]) });
    const b = await openTab();
    const tool = slowTool(a.chat);
    void a.chat.send('Pay');
    await until(() => tool.context);
    await settle();
    assert.equal(b.chat.status, 'running');
    b.chat.stop();
    await settle();
    assert.deepEqual([tool.context.signal.aborted, a.chat.status, b.chat.status], [true, 'idle', 'idle']);
  });

  it('when the code that stores threads cannot be fetched at first', async (t) => {
    const wait = fakeClock(t);
    const { ports } = browser();
    const earlier = await open({ ports, persist: 'ada' });
    await earlier.chat.send('One');
    earlier.release();
    await wait(200);

    let isOffline = true;
    const openLocalStore = (namespace) =>
      isOffline ? Promise.reject(new TypeError('Failed to fetch')) : ports.openLocalStore(namespace);
    const { chat, errors } = await open({ ports: { ...ports, openLocalStore }, persist: 'ada' });
    await chat.send('Two');
    await wait(2000, 500);
    assert.deepEqual([chat.saving, errors.map(({ code }) => code)], [false, ['storage-failed']]);

    isOffline = false;
    await wait(2000, 500);
    const later = (await open({ ports, persist: 'ada' })).chat;
    const all = ['One', 'Re One', 'Two', 'Re Two'];
    assert.deepEqual([chat.saving, texts(chat), texts(later)], [true, all, all]);
  });

  it('when the page goes right after an answer', async (t) => {
    fakeClock(t);
    const { store, openTab } = tabs();
    const agent = new ScriptedAgent([[{ tool: 'ask' }], [pause]]);
    const { chat } = await openTab({ agent });
    await chat.send('Hi');
    await settle();
    await lastPart(chat).respond('yes');
    assert.match(await dump(store, ['t']), /"(answer|content)":"yes"/);
  });

  it('when a thread with a queued message is left, or a new one with a draft', async (t) => {
    const wait = fakeClock(t);
    const { openTab } = tabs();
    const { chat, release } = await openTab({ agent: new ScriptedAgent([[pause]]) });
    for (const text of ['Hi', 'queued']) void chat.send(text);
    await settle();
    chat.newThread();
    assert.equal(chat.draft.text, '');
    chat.draft = { text: 'a new idea' };
    await wait(200);
    chat.openThread('t');
    await wait(200);
    assert.equal(chat.draft.text, 'queued');
    release();
    await wait(200);

    const later = (await openTab({ threadId: '' })).chat;
    assert.deepEqual([later.draft.text, (await later.listThreads()).length], ['queued', 1]);
    later.newThread();
    assert.equal(later.draft.text, 'a new idea');
  });

  it('of a draft when another tab sends, and nothing is doubled', async (t) => {
    const wait = fakeClock(t);
    const { openTab } = tabs();
    const [a, b] = [(await openTab()).chat, (await openTab()).chat];
    await a.send('Hi');
    a.draft = { text: 'mine' };
    await wait(200);
    b.draft = { text: 'theirs' };
    await wait(200);
    b.draft = { text: '' };
    await b.send('theirs');
    for (const id of ['x', 't']) {
      a.openThread(id);
      await wait(200);
    }
    assert.equal(a.draft.text, 'mine');

    a.draft = { text: '' };
    a.openThread('x');
    a.openThread('t');
    await a.send('pay');
    await wait(200);
    assert.deepEqual([a.draft.text, texts(a).slice(-2)], ['', ['pay', 'Re pay']]);
  });

  it('when a reply is left, which then counts as stopped and not as broken', async () => {
    const { chat, agent } = await open({ agent: new ScriptedAgent([[{ text: ['So far', pause] }]]) });
    void chat.send('Hi');
    await agent.paused();
    chat.newThread();
    chat.openThread('t');
    assert.deepEqual(
      [texts(chat), chat.turns[1].interrupted, chat.failure],
      [['Hi', 'So far'], true, undefined],
    );
  });

  it('of a rating, and a thread that begins with a file has its name', async (t) => {
    const wait = fakeClock(t);
    const { openTab } = tabs();
    const { chat } = await openTab();
    const source = { type: 'data', mimeType: 'text/csv', value: 'YSxi' };
    await chat.send([{ type: 'document', source, metadata: { filename: 'sales.csv' } }]);
    chat.rate(chat.turns[1].id, 'down');
    await wait(200);
    const later = (await openTab()).chat;
    assert.deepEqual([later.turns[1].rating, (await later.listThreads())[0].title], ['down', 'sales.csv']);
  });
});

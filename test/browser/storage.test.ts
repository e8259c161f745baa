import { expect } from 'chai';
import { openDB } from 'idb';
import { Conversation } from '../../src/headless/index.js';
import { ScriptedAgent } from '../../src/testing/index.js';

const pause = { pause: true };
const render = () => '';
const ask = (id) => ({ tool: 'ask', args: { id }, id });
const lines = (messages) =>
  messages.map(({ role, content, toolCalls }) =>
    toolCalls ? `call ${toolCalls[0].id}` : `${role}: ${content}`,
  );
const task = () => new Promise((resolve) => setTimeout(resolve, 5));
async function until(test) {
  while (!(await test())) await task();
}

describe('persist', () => {
  let namespace;
  const tabs = [];
  beforeEach(() => (namespace = crypto.randomUUID()));
  afterEach(() => Promise.all(tabs.splice(0).map((tab) => tab.close())));

  /** A conversation as another tab, or the same page after a reload, would have it. */
  async function open(agent = new ScriptedAgent([]), { threadId = 't', persist = namespace } = {}) {
    const chat = new Conversation({ agent, persist });
    const errors = [];
    const ran = [];
    chat.on('error', (problem) => errors.push(problem));
    chat.registry.registerHumanInTheLoop({ name: 'ask', render });
    chat.registry.registerFrontendTool({
      name: 'act',
      handler: async (_, { toolCall }) => (ran.push(toolCall.id), tab.gate),
    });
    chat.openThread(threadId);
    const release = chat.retain();
    const tab = {
      chat,
      agent,
      errors,
      ran,
      gate: undefined,
      props: (id) => chat.card(chat.call(id)).props,
      rest: () => until(() => ['idle', 'waiting'].includes(chat.status)),
      async close() {
        release();
        await task();
        await chat.listThreads(); // It waits for the last write.
      },
    };
    tabs.push(tab);
    await task();
    await until(() => chat.status !== 'connecting');
    return tab;
  }

  async function withDatabase(use, version?) {
    const database = await openDB(`copilot-chat:${namespace}`, version);
    try {
      return await use(database);
    } finally {
      database.close();
    }
  }
  const records = () => withDatabase((database) => database.getAll('records'));

  /** Counts, or with `fault` breaks, the writes of records while `action` runs. */
  async function watchWrites(action, fault?) {
    const { put } = IDBObjectStore.prototype;
    const keys = [];
    IDBObjectStore.prototype.put = function (value, ...rest) {
      if (this.name === 'records') keys.push(value.key);
      if (fault && this.name === 'threads') throw fault;
      return put.call(this, value, ...rest);
    };
    try {
      await action();
    } finally {
      IDBObjectStore.prototype.put = put;
    }
    return keys;
  }

  it('brings back messages, state and the draft, in the last thread', async () => {
    const reply = [
      { reasoning: 'Hm.' },
      { state: { n: 1 } },
      { activity: 'plan', content: { steps: 2 } },
      'Hello',
    ];
    const before = await open(new ScriptedAgent([reply]), { threadId: '' });
    await before.chat.send('Hi');
    before.chat.draft = { text: 'half a thought', attachments: [] };
    await before.close();
    const { chat } = await open(undefined, { threadId: '' });
    expect(chat.threadId).to.equal(before.chat.threadId);
    expect(chat.messages).to.deep.equal(before.chat.messages);
    expect([chat.state, chat.draft.text, chat.failure]).to.deep.equal([
      { n: 1 },
      'half a thought',
      undefined,
    ]);
  });

  it('stores a reply while it streams, with no help from a close', async () => {
    const { chat, agent } = await open(new ScriptedAgent([[{ text: ['So far', pause] }]]));
    void chat.send('Hi');
    await agent.paused();
    await until(async () => (await records()).some(({ value }) => value.content === 'So far'));
    expect(chat.status).to.equal('running');
  });

  it('does not give the last thread to two chats in one page', async () => {
    const first = await open(new ScriptedAgent(['ok']), { threadId: '' });
    await first.chat.send('Hi');
    const second = await open(undefined, { threadId: '' });
    expect(second.chat.threadId).not.to.equal(first.chat.threadId);
  });

  it('keeps the answers given so far, revives the open question, and runs no handler', async () => {
    const before = await open(
      new ScriptedAgent([[{ tool: 'act', id: 'h1' }, ask('c1'), ask('c2'), { tool: 'act', id: 'h2' }]]),
    );
    await before.chat.send('go');
    await before.props('c2').respond('no');
    await until(() => before.props('c2').result);
    await before.close();

    const { chat, agent, props, ran, rest } = await open(new ScriptedAgent(['ok']));
    expect([chat.status, props('c2').result, props('h2').error.kind]).to.deep.equal([
      'waiting',
      'no',
      'cancelled',
    ]);
    await props('c1').respond('yes');
    await rest();
    const results = agent.requests[0].messages
      .filter(({ role }) => role === 'tool')
      .map(({ content }) => content);
    expect(results.slice(0, 3)).to.deep.equal(['', 'yes', 'no']);
    expect([before.ran, ran, agent.requests.length]).to.deep.equal([['h1'], [], 1]);
  });

  it('keeps open interrupts and their answers', async () => {
    const before = await open(new ScriptedAgent([[{ interrupt: [{ id: 'a' }, { id: 'b' }] }]]));
    await before.chat.send('go');
    before.chat.card(before.chat.entries[1]).props.resolve('first');
    await until(() => before.chat.entries[1].status === 'resolved');
    await before.close();

    const { chat, agent } = await open(new ScriptedAgent(['ok']));
    chat.card(chat.entries[2]).props.resolve('second');
    await until(() => agent.requests.length);
    expect(agent.requests[0].resume.map(({ payload }) => payload)).to.deep.equal(['first', 'second']);
  });

  it('offers Retry for a run whose page went away, and posts nothing unasked', async () => {
    const before = await open(new ScriptedAgent([[{ tool: 'act', id: 'h' }, { text: ['So far', pause] }]]));
    void before.chat.send('go');
    void before.chat.send('queued');
    await before.agent.paused();
    await until(async () => (await records()).some(({ value }) => value.content === 'So far'));
    // What a crash leaves is the store as it is in the middle of the run.
    const [rows, threads] = await withDatabase((db) =>
      Promise.all([db.getAll('records'), db.getAll('threads')]),
    );
    await before.close();
    await withDatabase((db) =>
      Promise.all([...rows.map((row) => db.put('records', row)), db.put('threads', threads[0])]),
    );

    const { chat, agent, props, ran, rest } = await open(new ScriptedAgent(['ok']));
    await rest();
    const { content, streaming, cutOff } = chat.entries.at(-1);
    expect([content, streaming, cutOff]).to.deep.equal(['So far', false, true]);
    expect([chat.failure.code, agent.requests, ran]).to.deep.equal(['incomplete-run', [], []]);
    expect([props('h').error.kind, chat.draft.text]).to.deep.equal(['failed', 'queued']);
    chat.retry();
    await rest();
    expect(chat.messages.at(-1).content).to.equal('ok');
  });

  it('writes only what changed', async () => {
    const tab = await open(new ScriptedAgent(['ok']));
    tab.chat.messages = Array.from({ length: 300 }, (_, i) => ({
      id: `m${i}`,
      role: 'user',
      content: `${i}`,
    }));
    await tab.close();
    const keys = await watchWrites(async () => {
      const again = await open(tab.agent);
      await again.chat.send('one more');
      await again.close();
    });
    // Each of the two new messages has a record for its entry and one for its turn.
    expect(new Set(keys.filter((key) => key.includes(':'))).size).to.equal(2 * 2);
    expect((await records()).filter(({ key }) => key.includes(':'))).to.have.length(302 * 2);
  });

  it('forgets what an edit or a new history removed', async () => {
    const first = await open(new ScriptedAgent(['A', 'B', 'C']));
    await first.chat.send('1');
    await first.chat.send('2');
    await first.close();
    const second = await open(first.agent);
    await second.chat.edit(second.chat.turns[0].id, 'one');
    await second.close();
    const third = await open();
    expect(lines(third.chat.messages)).to.deep.equal(['user: one', 'assistant: C']);
    await third.close();
    third.chat.messages = [{ id: 'x', role: 'user', content: 'only this' }];
    const release = third.chat.retain();
    await task();
    await third.rest();
    release();
    await third.close();
    expect(lines((await open()).chat.messages)).to.deep.equal(['user: only this']);
  });

  it('lists, deletes and clears stored threads', async () => {
    const before = await open(new ScriptedAgent(() => 'ok'));
    for (const id of ['a', 'b', 'c']) {
      before.chat.openThread(id);
      await before.chat.send(`About ${id}`);
      await task();
    }
    await before.close();
    const { chat } = await open(undefined, { threadId: 'b' });
    const titles = async () => (await chat.listThreads()).map(({ title }) => title);
    expect(await titles()).to.deep.equal(['About c', 'About b', 'About a']);
    await chat.deleteThread('b');
    expect(await titles()).to.deep.equal(['About c', 'About a']);
    expect((await records()).filter(({ threadId }) => threadId === 'b')).to.deep.equal([]);
    await chat.clearThreads();
    expect([await titles(), await records()]).to.deep.equal([[], []]);
  });

  it('keeps namespaces apart, also when one chat changes between them', async () => {
    const { chat, agent, rest } = await open(new ScriptedAgent(['ok']));
    await chat.send("Ada's secret");
    chat.draft = { text: 'more', attachments: [] };
    chat.configure({ agent, persist: `${namespace}-bob` });
    await rest();
    expect([chat.messages, chat.draft.text, await chat.listThreads()]).to.deep.equal([[], '', []]);
    chat.configure({ agent, persist: namespace });
    await rest();
    expect([chat.messages.length, chat.draft.text]).to.deep.equal([2, 'more']);
  });

  it('can be turned on in the middle of a run', async () => {
    const before = await open(new ScriptedAgent([[{ text: ['A', pause, 'B'] }]]), { persist: false });
    const turn = before.chat.send('go');
    await before.agent.paused();
    before.chat.configure({ agent: before.agent, persist: namespace });
    before.agent.resume();
    await turn;
    await before.close();
    expect(lines((await open()).chat.messages)).to.deep.equal(['user: go', 'assistant: AB']);
  });

  describe('in two tabs', () => {
    it("shows the other's messages, and loses none when both send at once", async () => {
      const agent = new ScriptedAgent(({ messages }) => `Re ${messages.at(-1).content}`);
      const [a, b] = [await open(agent), await open(agent)];
      await Promise.all([a.chat.send('a'), b.chat.send('b')]);
      await until(() => a.chat.messages.length === 4 && b.chat.messages.length === 4);
      expect(lines(a.chat.messages)).to.deep.equal([
        'user: a',
        'assistant: Re a',
        'user: b',
        'assistant: Re b',
      ]);
      expect(b.chat.messages).to.deep.equal(a.chat.messages);
      expect(agent.requests[1].messages).to.have.length(3);
    });

    it('closes a question in both, and posts one follow-up even if both answer', async () => {
      const agent = new ScriptedAgent([[ask('c1')], 'ok']);
      const [a, b] = [await open(agent), await open(agent)];
      await a.chat.send('go');
      await until(() => b.chat.status === 'waiting');
      await Promise.all([b.props('c1').respond('from b'), a.props('c1').respond('from a')]);
      await until(() => [a, b].every(({ chat }) => chat.status === 'idle' && chat.messages.length === 4));
      expect([a.props('c1').result, b.props('c1').result]).to.deep.equal(['from b', 'from b']);
      expect(agent.requests).to.have.length(2);
    });

    it('lets a new tab watch a run and a handler without cancelling either', async () => {
      const agent = new ScriptedAgent([[{ text: ['So far', pause] }, { tool: 'act', id: 'h' }], 'ok']);
      const a = await open(agent);
      let finish;
      a.gate = new Promise((resolve) => (finish = resolve));
      const turn = a.chat.send('go');
      await agent.paused();
      const b = await open(agent);
      await until(() => b.chat.messages[1]?.content === 'So far');
      expect(b.chat.status).to.equal('running');
      agent.resume();
      await until(() => b.chat.call('h'));
      expect(b.props('h').error).to.equal(undefined);
      finish('done');
      await turn;
      await b.rest();
      expect(b.chat.messages).to.deep.equal(a.chat.messages);
      expect([a.ran, b.ran, b.props('h').result, b.chat.failure]).to.deep.equal([
        ['h'],
        [],
        'done',
        undefined,
      ]);
    });

    it("does not cancel a handler that waits behind the first tab's question", async () => {
      const agent = new ScriptedAgent([[ask('c1'), { tool: 'act', id: 'h' }], 'ok']);
      const a = await open(agent);
      await a.chat.send('go');
      const b = await open(agent);
      await a.props('c1').respond('yes');
      await until(() => b.chat.messages.at(-1).content === 'ok');
      expect([a.ran, b.ran, b.props('h').error]).to.deep.equal([['h'], [], undefined]);
    });

    it('stops the run from the tab that is only watching', async () => {
      const agent = new ScriptedAgent([[{ text: ['So far', pause] }]]);
      const [a, b] = [await open(agent), await open(agent)];
      const turn = a.chat.send('go');
      await until(() => b.chat.status === 'running');
      b.chat.stop();
      await turn;
      await b.rest();
      expect([a.chat.status, b.chat.failure]).to.deep.equal(['idle', undefined]);
    });

    it('empties a thread that the other tab deleted', async () => {
      const [a, b] = [await open(new ScriptedAgent(['ok'])), await open()];
      await a.chat.send('go');
      await until(() => b.chat.messages.length === 2);
      await a.chat.deleteThread('t');
      await until(() => b.chat.messages.length === 0);
      await b.close();
      expect(await records()).to.deep.equal([]);
    });
  });

  describe('when storage fails', () => {
    async function goesOnInMemory({ chat, errors }, cause) {
      await chat.send('still here');
      expect(chat.messages.at(-1).content).to.equal('ok');
      expect([chat.saving, errors.map(({ code }) => code)]).to.deep.equal([false, ['storage-failed']]);
      expect(errors[0].message)
        .to.match(/not being saved/)
        .and.match(cause);
      const { threadId, messages } = chat;
      chat.newThread();
      chat.openThread(threadId);
      expect(chat.messages).to.deep.equal(messages);
    }
    async function storeOneTurn() {
      const tab = await open(new ScriptedAgent(() => 'ok'));
      await tab.chat.send('Hi');
      await tab.close();
      return tab.agent;
    }

    const withValue = (prefix, value) => (row) => row.key.startsWith(prefix) && { ...row, value };
    const damage = withValue('assistant:', { kind: 'text' });
    const upgrade = (row) => damage(row) || withValue('meta', { version: 3, updatedAt: 0 })(row);
    for (const [fault, spoil, cause] of [
      ['a damaged record', damage, /is damaged/],
      ['a missing turn', withValue('turn:assistant:', null), /is damaged/],
      ['a record of a newer format', upgrade, /newer release, in format 3/],
    ]) {
      it(`shows what it can of a thread with ${fault}, and overwrites nothing`, async () => {
        const agent = await storeOneTurn();
        const spoilt = (await records()).map(spoil).filter(Boolean);
        await withDatabase((database) => Promise.all(spoilt.map((row) => database.put('records', row))));
        const stored = await records();
        const tab = await open(agent);
        expect(lines(tab.chat.messages)).to.deep.equal(['user: Hi']);
        await goesOnInMemory(tab, cause);
        await tab.close();
        expect(await records()).to.deep.equal(stored);
      });
    }

    it('leaves a database of a newer release alone', async () => {
      const agent = await storeOneTurn();
      const stored = await withDatabase((database) => database.getAll('records'), 3);
      await goesOnInMemory(await open(agent), /newer release/);
      expect(await records()).to.deep.equal(stored);
    });

    it('keeps all of a write or none when the store is full', async () => {
      const tab = await open(await storeOneTurn());
      const stored = await records();
      const full = new DOMException('The quota was exceeded.', 'QuotaExceededError');
      await watchWrites(() => tab.chat.send('too much').then(() => until(() => tab.errors.length)), full);
      await goesOnInMemory(tab, /quota/);
      expect(await records()).to.deep.equal(stored);
    });

    it('does not wait for ever on a database that is blocked', async () => {
      const name = `copilot-chat:${namespace}`;
      const holder = await openDB(name);
      indexedDB.deleteDatabase(name);
      await goesOnInMemory(await open(new ScriptedAgent(() => 'ok')), /blocked/);
      holder.close();
    });
  });

  // The sample is never to be changed: it stands for what users have stored.
  it('opens the stored sample of format 1, whole, and carries on from it', async () => {
    const sample = await (await fetch('/test/fixtures/stored-format-1.json')).json();
    const database = await openDB(`copilot-chat:${namespace}`, 1, {
      upgrade(created) {
        created.createObjectStore('threads', { keyPath: 'id' });
        created.createObjectStore('last');
        created
          .createObjectStore('records', { keyPath: ['threadId', 'key'] })
          .createIndex('revision', ['threadId', 'revision']);
      },
    });
    for (const store of ['threads', 'records'])
      for (const row of sample[store]) await database.put(store, row);
    await database.put('last', sample.last.default, 'default');
    database.close();

    const { chat, agent, props, errors } = await open(new ScriptedAgent(['ok']), { threadId: '' });
    expect(await chat.listThreads()).to.deep.equal([
      { id: 'sample', title: 'Plan this trip', updatedAt: 1798000000000 },
    ]);
    expect(chat.messages).to.deep.equal(sample.expectedMessages);
    expect([chat.state, chat.draft.text, chat.draft.attachments.length]).to.deep.equal([
      { city: 'Oslo' },
      'And back?',
      1,
    ]);
    expect([props('lost').error.kind, props('q1').result, chat.status]).to.deep.equal([
      'cancelled',
      'yes',
      'waiting',
    ]);
    await props('q2').respond('no');
    chat.card(chat.entries.at(-1)).props.cancel();
    await until(() => agent.requests.length);
    expect(agent.requests[0].resume).to.deep.equal([
      { interruptId: 'i1', status: 'resolved', payload: { seat: '4A' } },
      { interruptId: 'i2', status: 'cancelled' },
    ]);
    expect(errors).to.deep.equal([]);
  });
});

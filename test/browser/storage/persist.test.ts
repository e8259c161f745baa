import { expect } from 'chai';
import { indexedDbStore } from '../../../src/storage/indexeddb/store.js';
import { ScriptedAgent, testThreadStore } from '../../../src/testing/index.js';
import {
  ask,
  lines,
  namespace,
  open,
  pause,
  records,
  task,
  until,
  watchWrites,
  withDatabase,
} from './support.js';

describe('persist', () => {
  it('has a store that keeps the contract of any thread store', () =>
    testThreadStore(() => indexedDbStore(namespace)));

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
});

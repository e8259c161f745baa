import { expect } from 'chai';
import { openDB } from 'idb';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { namespace, open, records, until, watchWrites } from './support.js';

// The sample is never to be changed: it stands for what users have stored.
const sample = await (await fetch('/test/fixtures/stored-format-1.json')).json();

/** Stores the sample, and gives a connection that behaves as the first release's does. */
async function storeSample() {
  const database = await openDB(`copilot-chat:${namespace}`, 1, {
    upgrade(created) {
      created.createObjectStore('threads', { keyPath: 'id' });
      created.createObjectStore('last');
      created
        .createObjectStore('records', { keyPath: ['threadId', 'key'] })
        .createIndex('revision', ['threadId', 'revision']);
    },
    blocking: () => database.close(),
  });
  for (const store of ['threads', 'records']) for (const row of sample[store]) await database.put(store, row);
  await database.put('last', sample.last.default, 'default');
  return database;
}

const openSample = () => open(undefined, { threadId: 'sample' });

describe('a thread of format 1', () => {
  it('opens whole, and carries on', async () => {
    (await storeSample()).close();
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

  it('has the same turns each time that it is opened', async () => {
    (await storeSample()).close();
    const first = await openSample();
    const turns = first.chat.turns.map(({ id, role }) => [id, role]);
    await first.close();
    const { chat } = await openSample();
    expect(turns.map(([, role]) => role)).to.deep.equal(['user', 'assistant', 'user', 'assistant']);
    expect(chat.turns.map(({ id, role }) => [id, role])).to.deep.equal(turns);
    expect(chat.messages).to.deep.equal(sample.expectedMessages);
  });

  it('loses nothing if its migration is cut off', async () => {
    (await storeSample()).close();
    await watchWrites(async () => {
      const tab = await openSample();
      expect(tab.errors.map(({ code }) => code)).to.deep.equal(['storage-failed']);
      await tab.close();
    }, new Error('The page went away.'));
    expect(await records()).to.deep.equal(sample.records);
    expect((await openSample()).chat.messages).to.deep.equal(sample.expectedMessages);
  });

  it('is migrated once if two tabs open it at the same time', async () => {
    (await storeSample()).close();
    for (const { chat, errors } of await Promise.all([openSample(), openSample()])) {
      expect([chat.messages, errors]).to.deep.equal([sample.expectedMessages, []]);
    }
  });

  it('cannot be damaged by a tab of the first release that is still open', async () => {
    const oldConnection = await storeSample();
    const { chat } = await openSample();
    const nameOf = (error) => error.name;
    const write = await oldConnection.put('records', sample.records[0]).catch(nameOf);
    const reconnect = await openDB(`copilot-chat:${namespace}`, 1).catch(nameOf);
    expect([write, reconnect]).to.deep.equal(['InvalidStateError', 'VersionError']);
    expect(chat.messages).to.deep.equal(sample.expectedMessages);
  });
});

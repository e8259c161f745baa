import { expect } from 'chai';
import { openDB } from 'idb';
import { leafParts } from '../../../src/core/view-model/leaf-parts.js';
import { Conversation } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { namespace, task, until } from './support.js';

// The sample is never to be changed: it stands for what users have stored.
const { threads } = await (await fetch('/test/fixtures/stored-format-2.json')).json();

/** Each stores the sample, and gives the options of a chat that reads it. */
const STORES = {
  async IndexedDB() {
    const database = await openDB(`copilot-chat:${namespace}`, 2, {
      upgrade(created) {
        created.createObjectStore('threads', { keyPath: 'id' });
        created.createObjectStore('last');
        created
          .createObjectStore('records', { keyPath: ['threadId', 'key'] })
          .createIndex('revision', ['threadId', 'revision']);
      },
    });
    for (const { id, title, updatedAt, revision, records } of threads) {
      await database.put('threads', { id, title, updatedAt, revision, empty: false });
      for (const [key, value] of Object.entries(records)) {
        await database.put('records', { threadId: id, key, revision, value });
      }
    }
    database.close();
    return { persist: namespace };
  },
  async 'a threadStore'() {
    const threadStore = new MemoryStore();
    for (const { id, title, records } of threads) await threadStore.save(id, { revision: 1, title, records });
    return { threadStore };
  },
};

/** A later release may show more than the sample expects, so only the expected fields are compared. */
function pickLike(actual, expected) {
  if (Array.isArray(actual)) return actual.map((item, index) => pickLike(item, expected?.[index]));
  if (!actual || !expected || typeof expected !== 'object') return actual;
  return Object.fromEntries(Object.keys(expected).map((key) => [key, pickLike(actual[key], expected[key])]));
}

for (const [name, storeSample] of Object.entries(STORES)) {
  describe(`threads of format 2 in ${name}`, () => {
    let chat, release, errors;

    async function open(threadId, replies = []) {
      chat = new Conversation({ agent: new ScriptedAgent(replies), ...(await storeSample()) });
      errors = [];
      chat.on('error', ({ code }) => errors.push(code));
      chat.registry.registerHumanInTheLoop({ name: 'ask', render: () => '' });
      const gated = { needsApproval: true, allowEdit: true };
      chat.registry.registerFrontendTool({
        name: 'note',
        ...gated,
        allowAlways: true,
        handler: () => 'Noted',
      });
      chat.registry.registerFrontendTool({
        name: 'pay',
        ...gated,
        handler: ({ amount }) => `Paid ${amount}`,
      });
      chat.openThread(threadId);
      release = chat.retain();
      await task();
      await until(() => ['idle', 'waiting'].includes(chat.status));
    }
    afterEach(() => release());

    for (const { id, expected } of threads) {
      it(`opens "${id}" whole`, async () => {
        await open(id);
        expect(pickLike(chat, expected)).to.deep.equal(expected);
        expect(errors).not.to.include('storage-failed');
      });
    }

    it('carries on from an open approval, under a stored grant, and has the other branch', async () => {
      await open('trip', [[{ tool: 'note' }], 'Done']);
      const parts = () => leafParts(chat.turns.at(-1).parts);
      await parts().at(-1).approval.approve();
      await until(() => chat.status === 'idle');
      expect(parts().map(({ result, text }) => result ?? text)).to.deep.equal(['Paid 120', 'Noted', 'Done']);

      chat.selectBranch(chat.turns[0].id, 0);
      expect(chat.turns.map(({ text }) => text)).to.deep.equal(['Plan a trip to Oslo', 'Oslo it is.']);
      expect([chat.state, errors]).to.deep.equal([{ city: 'Oslo' }, []]);
      expect((await chat.listThreads()).map(({ title }) => title)).to.include('Bergen in May');
    });
  });
}

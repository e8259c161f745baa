import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { MemoryStore } from '../../../src/storage/memory.js';
import { testThreadStore } from '../../../src/testing/index.js';
import { hostStore } from './support.js';

/** For each mistake: what to change in a good store, and the rule that must be named. */
const MISTAKES = {
  'ignores the revision': [
    (memory) => ({
      save: async (id, change) =>
        memory.save(id, { ...change, revision: ((await memory.load(id))?.revision ?? 0) + 1 }),
    }),
    /unless the stored revision is one less/,
  ],
  'checks the revision and writes in two steps': [
    (memory) => ({
      async save(id, change) {
        if (((await memory.load(id))?.revision ?? 0) !== change.revision - 1) return false;
        await memory.save(id, change);
        return true;
      },
    }),
    /exactly one is written/,
  ],
  'keeps removed records': [
    (memory) => ({ load: (id) => memory.loadChanges(id, 0) }),
    /removes those that are null/,
  ],
  'ignores the query': [
    (memory) => ({ list: ({ cursor }) => memory.list({ cursor }) }),
    /by a word of their title/,
  ],
  'has only one page': [
    (memory) => ({ list: async (options) => ({ threads: (await memory.list(options)).threads }) }),
    /following the cursor/,
  ],
  'does not delete': [() => ({ async delete() {} }), /delete removes a thread/],
};

describe('testThreadStore', () => {
  it('passes the store in memory', () => testThreadStore(() => new MemoryStore()));

  for (const [mistake, [spoil, rule]] of Object.entries(MISTAKES)) {
    it(`names the rule for a store that ${mistake}`, async () => {
      const makeStore = () => {
        const store = hostStore();
        return { ...store, ...spoil(store.memory) };
      };
      await assert.rejects(testThreadStore(makeStore), rule);
    });
  }
});

import { expect } from 'chai';
import { openDB } from 'idb';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { lines, namespace, open, records, until, watchWrites, withDatabase } from './support.js';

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

  it('opens late if the page is busy for longer than it would wait', async () => {
    const { open: openDatabase } = IDBFactory.prototype;
    IDBFactory.prototype.open = function (...args) {
      IDBFactory.prototype.open = openDatabase;
      const request = openDatabase.apply(this, args);
      queueMicrotask(() => {
        for (const end = performance.now() + 3200; performance.now() < end;);
      });
      return request;
    };
    const { chat, errors } = await open(new ScriptedAgent(['ok']));
    await chat.send('Hi');
    expect([chat.saving, errors]).to.deep.equal([true, []]);
  });

  it('opens the database again if the browser has closed the connection', async () => {
    const { transaction } = IDBDatabase.prototype;
    const tab = await open(new ScriptedAgent(['ok']));
    IDBDatabase.prototype.transaction = function (...args) {
      IDBDatabase.prototype.transaction = transaction;
      this.close();
      return transaction.apply(this, args);
    };
    await tab.chat.send('Hi');
    await tab.close();
    expect([tab.errors, lines((await open()).chat.messages)]).to.deep.equal([
      [],
      ['user: Hi', 'assistant: ok'],
    ]);
  });
});

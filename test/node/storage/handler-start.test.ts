import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { pay, registerPay, viewOf } from '../approvals/support.js';
import { dump, fakeClock, hostStore, open, settle, texts } from './support.js';

const offline = (method) => (method === 'save' ? Promise.reject(new Error('Offline')) : undefined);

/** A device whose agent asks to pay, and whose handler ends when `finish` is called. */
async function device(threadStore, options) {
  const agent = new ScriptedAgent(({ messages }) => (messages.length === 1 ? [pay('c1')] : 'Noted'));
  const { chat, errors } = await open({ threadStore, agent });
  const paid = [];
  let finish;
  const finished = new Promise((resolve) => (finish = () => resolve('Paid')));
  const handler = ({ amount }) => paid.push(amount) && finished;
  registerPay(chat, { handler, ...options });
  const call = () => viewOf(chat).call('c1');
  return { chat, agent, errors, paid, finish, call };
}

async function deviceWithOpenApproval(t) {
  const wait = fakeClock(t);
  const store = hostStore();
  const a = await device(store);
  void a.chat.send('Pay');
  await wait(100);
  return { wait, store, a };
}

describe('the start of a handler', () => {
  it('is in the store before the handler runs', async (t) => {
    const wait = fakeClock(t);
    const store = hostStore();
    let stored;
    const handler = () => (stored = dump(store.memory, ['t']));
    const { chat } = await device(store, { needsApproval: false, handler });
    void chat.send('Pay');
    await wait(100);
    assert.match(await stored, /"started":/);
  });

  it('does not wait for a failing store if the call needs no approval', async (t) => {
    const wait = fakeClock(t);
    const store = hostStore();
    store.before = offline;
    const { chat, paid } = await device(store, { needsApproval: false });
    void chat.send('Pay');
    await wait(100);
    assert.deepEqual([paid, chat.saving], [[900], false]);
  });

  for (const [fault, before] of [
    ['fails', offline],
    ['takes more than 5 s', () => new Promise((resolve) => setTimeout(resolve, 6000))],
  ]) {
    it(`waits for Retry if the call was approved and the save ${fault}`, async (t) => {
      const { wait, store, a } = await deviceWithOpenApproval(t);
      store.before = before;
      await a.call().approval.approve();
      await wait(5100);
      assert.deepEqual([a.paid, a.chat.saving, a.chat.failure.code], [[], false, 'storage-failed']);

      store.before = () => {};
      await wait(8000, 500);
      assert.deepEqual([a.paid, a.chat.saving], [[], true]);
      a.chat.retry();
      a.finish();
      await wait(100);
      assert.deepEqual([a.paid, a.call().result, a.chat.failure], [[900], 'Paid', undefined]);
      assert.equal(a.agent.requests.length, 2);
    });
  }

  it('gives way to a message while it waits for the store', async (t) => {
    const { wait, store, a } = await deviceWithOpenApproval(t);
    store.before = offline;
    await a.call().approval.approve();
    await wait(100);
    void a.chat.send('Never mind');
    await wait(100);
    assert.deepEqual([a.paid, texts(a.chat).slice(-2)], [[], ['Never mind', 'Noted']]);
    assert.deepEqual(a.call().error, { kind: 'cancelled', message: 'The tool was not run.' });
  });

  it('is given up by a Stop during the save', async (t) => {
    const { wait, store, a } = await deviceWithOpenApproval(t);
    store.before = () => new Promise((resolve) => setTimeout(resolve, 1000));
    await a.call().approval.approve();
    await settle();
    a.chat.stop();
    await wait(3000);
    assert.deepEqual([a.paid, a.call().error.reason], [[], 'stopped']);
    assert.doesNotMatch(await dump(store.memory, ['t']), /"started":/);
  });
});

describe('an approval that is answered on two devices', () => {
  for (const late of ['approve', 'decline']) {
    it(`runs once, and shows that, when the second person clicks ${late} during the handler`, async (t) => {
      const { wait, store, a } = await deviceWithOpenApproval(t);
      const b = await device(store);
      await a.call().approval.approve();
      await wait(100);
      await b.call().approval[late]();
      await wait(3000);
      assert.deepEqual([b.call().status, b.call().error, b.chat.status], ['executing', undefined, 'running']);

      a.finish();
      await wait(5000);
      assert.deepEqual([a.paid, b.paid, b.agent.requests], [[900], [], []]);
      assert.deepEqual([b.call().result, texts(b.chat), b.chat.status], ['Paid', texts(a.chat), 'idle']);
    });
  }

  it('stays declined when the second person approves', async (t) => {
    const { wait, store, a } = await deviceWithOpenApproval(t);
    const b = await device(store);
    a.call().approval.decline();
    await wait(100);
    await b.call().approval.approve();
    await wait(3000);
    assert.deepEqual([b.paid, b.call().error.reason, b.agent.requests], [[], 'declined', []]);
  });
});

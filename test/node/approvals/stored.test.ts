import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { MemoryStore } from '../../../src/storage/memory.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { fakeClock } from '../storage/support.js';
import { openTab, pay, registerPay } from './support.js';

/** One browser with `persist`. Each tab has `pay`, and `paid` lists what any of them has paid. */
async function start(t, script, options = {}, agent = new ScriptedAgent(script)) {
  const pass = fakeClock(t);
  const store = new MemoryStore();
  const paid = [];
  async function open(own = options) {
    const tab = openTab(store, { agent }, (chat) => registerPay(chat, own, paid));
    await pass(200);
    return tab;
  }
  async function reload(tab, own) {
    await pass(200);
    tab.kill();
    return open(own);
  }
  const first = await open();
  await first.chat.send('go');
  await pass(200);
  return { agent, first, open, reload, paid, pass };
}

describe('a stored approval', () => {
  it('is open again after a reload, with its reason and what was typed, and runs once', async (t) => {
    const { first, reload, paid } = await start(t, [[pay('c1')], 'ok'], { needsApproval: () => 'Why' });
    first.call('c1').approval.setCardState({ reason: 'Too d' });
    const tab = await reload(first);
    const { approval, cardState } = tab.call('c1');
    assert.deepEqual([tab.chat.status, approval.message, paid], ['waiting', 'Why', []]);
    assert.deepEqual([approval.cardState, cardState], [{ reason: 'Too d' }, undefined]);
    await tab.approve('c1');
    assert.deepEqual([paid, (await reload(tab)).call('c1').result], [[900], 'Paid 900']);
  });

  it('runs nothing on loading, even if the tool no longer needs approval', async (t) => {
    const { first, reload, paid } = await start(t, [[pay('c1')]]);
    const tab = await reload(first, { needsApproval: false });
    assert.deepEqual([tab.open(), paid], [['c1'], []]);
  });

  it('that was given behind an open one still counts after a reload', async (t) => {
    const { first, reload, paid } = await start(t, [[pay('c1', 1), pay('c2', 2)], 'ok']);
    await first.approve('c2');
    const tab = await reload(first);
    assert.deepEqual([tab.open(), paid], [['c1'], []]);
    await tab.approve('c1');
    assert.deepEqual(paid, [1, 2]);
  });

  it('runs its handler once when two tabs approve at the same moment', async (t) => {
    const { agent, first, open, paid, pass } = await start(t, [[pay('c1')], 'ok']);
    const second = await open();
    for (const { approval } of [first.call('c1'), second.call('c1')]) void approval.approve();
    await pass(200);
    assert.deepEqual([paid, agent.requests.length, second.call('c1').result], [[900], 2, 'Paid 900']);
  });

  it('keeps a grant and edited arguments over a reload', async (t) => {
    const script = [[pay('c1')], 'ok', [pay('c2', 2)], 'ok'];
    const { first, reload, paid } = await start(t, script, { allowAlways: true, allowEdit: true });
    await first.approve('c1', { always: true, args: { amount: 1 } });
    const tab = await reload(first);
    await tab.chat.send('more');
    assert.deepEqual([paid, tab.call('c1').args, tab.call('c1').result], [[1, 2], { amount: 1 }, 'Paid 1']);
  });
});

describe('a handler whose page went away', () => {
  for (const needsApproval of [false, true]) {
    it(`has an unknown outcome, ${needsApproval ? 'after' : 'without'} an approval`, async (t) => {
      const pass = fakeClock(t);
      const store = new MemoryStore();
      const agent = new ScriptedAgent([[pay('c1')], 'ok']);
      let starts = 0;
      const handler = () => new Promise(() => starts++);
      const open = () => openTab(store, { agent }, (chat) => registerPay(chat, { needsApproval, handler }));
      const first = open();
      void first.chat.send('go');
      await pass(200);
      await first.call('c1').approval?.approve();
      await pass(200);
      first.kill();

      const tab = open();
      await pass(200);
      assert.deepEqual([starts, tab.call('c1').error.reason], [1, 'unknown-outcome']);
      await tab.chat.send('Did it work?');
      assert.match(agent.requests[1].messages.at(-2).content, /was started.*outcome is unknown/);
    });
  }
});

describe("an approval over a runtime's replay", () => {
  /** A runtime whose thread has one run, which called `pay` with the amount that `server.amount` holds. */
  function runtime() {
    const server = { amount: 900, hasRun: false };
    async function fetch(url, { body, signal } = {}) {
      if (String(url).endsWith('/info')) return Response.json({ agents: { default: {} } });
      server.hasRun ||= String(url).endsWith('/run');
      const agent = new ScriptedAgent([[pay('c1', server.amount)]]);
      let text = '';
      for await (const event of agent.run(JSON.parse(body), { signal }))
        text += `data: ${JSON.stringify(event)}\n\n`;
      return new Response(server.hasRun ? text : '', { headers: { 'content-type': 'text/event-stream' } });
    }
    return { server, options: { runtimeUrl: '/runtime', fetch } };
  }

  async function ask(t) {
    const pass = fakeClock(t);
    const { server, options } = runtime();
    const paid = [];
    async function open(store) {
      const needsApproval = ({ amount }) => `€${amount}?`;
      const tab = openTab(store, options, (chat) => registerPay(chat, { needsApproval }, paid));
      await pass(400);
      return tab;
    }
    const store = new MemoryStore();
    const first = await open(store);
    await first.chat.send('go');
    await pass(200);
    first.kill();
    return { server, store, open, paid };
  }

  it('is asked again if the server now has other arguments', async (t) => {
    const { server, store, open, paid } = await ask(t);
    server.amount = 950;
    const { approval } = (await open(store)).call('c1');
    assert.deepEqual([approval.args, approval.message, paid], [{ amount: 950 }, '€950?', []]);
  });

  it('is not opened by the replay alone', async (t) => {
    const { open, paid } = await ask(t);
    const tab = await open(new MemoryStore());
    assert.deepEqual([tab.open(), tab.call('c1').error.kind, paid], [[], 'cancelled', []]);
  });
});

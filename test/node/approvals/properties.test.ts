// Two tabs with `persist`, in which people approve, decline, stop and reload at random.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import fc from 'fast-check';
import { MemoryStore } from '../../../src/storage/memory.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { fakeClock, settle } from '../storage/support.js';
import { openTab, registerPay } from './support.js';

const RUNS = Number(process.env.RUNS ?? 150);

const COMMON = ['send', 'approve', 'approve', 'finish'];
const RARE = ['always', 'edit', 'decline', 'revoke', 'stop', 'retry', 'reload', 'reload', 'wait', 'type'];
const act = fc.record({
  kind: fc.constantFrom(...COMMON, ...COMMON, ...RARE),
  tab: fc.nat(1),
  /** Which of the open approvals. */
  n: fc.nat(2),
  /** How many microtasks pass before the next act. With none given, the tabs come to rest. */
  haste: fc.option(fc.nat(30), { freq: 2, nil: undefined }),
});
/** A browser tool's call that works, is slow or throws; one that comes as an interrupt; or a server's approval. */
const call = fc.constantFrom('quick', 'quick', 'slow', 'throws', 'handed over', 'server', 'server fails');
const replies = fc.array(fc.array(call, { minLength: 1, maxLength: 3 }), { minLength: 4, maxLength: 4 });

/** One tab stops while the other approves. The server's call, whose interrupt is cancelled, must not end as done. */
const STOPPED_IN_OTHER_TAB = [
  [['quick', 'quick', 'server']],
  [
    { kind: 'send', tab: 0, n: 0 },
    { kind: 'approve', tab: 0, n: 1 },
    { kind: 'stop', tab: 1, n: 0 },
    { kind: 'type', tab: 0, n: 0 },
    { kind: 'edit', tab: 0, n: 0 },
  ],
];

class World {
  readonly faults = [];
  readonly kinds = new Map();
  readonly approved = new Set();
  readonly started = new Set();
  readonly succeeded = new Set();
  readonly slowHandlers = [];
  readonly store = new MemoryStore();
  readonly agent = new ScriptedAgent((input) => this.#reply(input));
  readonly tabs = [this.#open(), this.#open()];
  hasGrant = false;

  constructor(readonly replies) {}

  async act({ kind, tab: index, n, haste }, pass) {
    const tab = this.tabs[index];
    const parts = [...tab.parts('toolCall'), ...tab.parts('interrupt')];
    const open = parts.flatMap(({ approval }) => approval ?? []);
    const approval = open[n % open.length];
    if (kind === 'send') void tab.chat.send('go');
    if (kind === 'approve') this.#approve(approval);
    if (kind === 'always') this.#approve(approval, { always: true });
    if (kind === 'edit') this.#approve(approval, { args: { amount: 1 } });
    if (kind === 'decline') approval?.decline();
    if (kind === 'type') approval?.setCardState({ n });
    if (kind === 'stop') tab.chat.stop();
    if (kind === 'retry') tab.chat.retry();
    if (kind === 'finish') for (const finish of this.slowHandlers.splice(0)) finish();
    if (kind === 'wait') await pass(200, 200);
    if (kind === 'revoke') await this.#revoke(tab);
    if (kind === 'reload') {
      tab.kill();
      this.tabs[index] = this.#open();
    }
    if (haste === undefined) await settle();
    for (let i = 0; i < (haste ?? 0); i++) await Promise.resolve();
    this.check();
  }

  check() {
    assert.deepEqual(this.faults, []);
    for (const { toolCallId, status, error } of this.tabs.flatMap((tab) => tab.parts('toolCall'))) {
      const showsSuccess = status === 'complete' && !error;
      assert(
        !showsSuccess || this.succeeded.has(toolCallId),
        `${toolCallId} shows a success that it did not have`,
      );
    }
  }

  #approve(approval, options) {
    if (!approval) return;
    this.approved.add(approval.toolCallId);
    this.hasGrant ||= !!options?.always;
    void approval.approve(options);
  }

  /** The grant counts as gone once nothing that was under way can bring it back. */
  async #revoke(tab) {
    await settle();
    const revoke = tab.parts('toolCall').find(({ revokeGrant }) => revokeGrant)?.revokeGrant;
    if (!revoke || this.slowHandlers.length) return;
    revoke();
    await settle();
    this.hasGrant = false;
  }

  #open() {
    const handler = async (_, { toolCall: { id } }) => {
      if (!tab.isAlive()) return new Promise(() => {});
      if (!this.approved.has(id) && !this.hasGrant) this.faults.push(`${id} ran without approval`);
      if (this.started.has(id)) this.faults.push(`${id} ran twice`);
      this.started.add(id);
      if (this.kinds.get(id) === 'slow') await new Promise((finish) => this.slowHandlers.push(finish));
      if (this.kinds.get(id) === 'throws') throw new Error('No funds');
      this.succeeded.add(id);
      return 'Paid';
    };
    const options = { handler, allowEdit: true, allowAlways: true };
    const tab = openTab(this.store, { agent: this.agent }, (chat) => registerPay(chat, options));
    return tab;
  }

  #reply({ messages, resume }) {
    if (resume) return this.#resume(resume);
    if (messages.at(-1)?.role !== 'user') return 'Done';
    const steps = [];
    const interrupt = [];
    for (const kind of this.replies[this.agent.requests.length % this.replies.length]) {
      const id = `c${this.kinds.size}`;
      const isServers = kind.startsWith('server');
      this.kinds.set(id, kind);
      steps.push({ tool: isServers ? 'charge' : 'pay', id, args: { amount: this.kinds.size } });
      const responseSchema = isServers ? { properties: { approved: { type: 'boolean' } } } : undefined;
      if (isServers || kind === 'handed over')
        interrupt.push({ id, reason: 'tool_call', toolCallId: id, responseSchema });
    }
    return interrupt.length ? [...steps, { interrupt }] : steps;
  }

  #resume(answers) {
    const ids = answers.filter(({ payload }) => payload?.approved).map(({ interruptId }) => interruptId);
    for (const id of ids) if (!this.approved.has(id)) this.faults.push(`${id} was sent as approved`);
    if (ids.some((id) => this.kinds.get(id) === 'server fails')) return [{ error: 'Down' }];
    for (const id of ids) this.succeeded.add(id);
    return 'Done';
  }
}

it('no handler runs without an approval or a grant, none runs twice, and no card claims a false success', async (t) => {
  const pass = fakeClock(t);
  let handlers = 0;
  const acts = fc.array(act, { minLength: 8, maxLength: 24, size: 'max' });
  const property = fc.asyncProperty(replies, acts, async (script, steps) => {
    const world = new World(script);
    try {
      await settle();
      for (const step of steps) await world.act(step, pass);
      await world.act({ kind: 'finish', tab: 0, n: 0 }, pass);
      await pass(400, 200);
      world.check();
      handlers += world.started.size;
    } finally {
      for (const tab of world.tabs) tab.kill();
    }
  });
  await fc.assert(property, {
    numRuns: RUNS,
    seed: Number(process.env.SEED ?? 1),
    unbiased: true,
    examples: [STOPPED_IN_OTHER_TAB],
  });
  assert(handlers > RUNS / 3, `the sequences reach only ${handlers} handlers`);
});

// Guards on cost that count work, so that they hold on any machine. Only the benchmark reads a clock.
import { expect } from 'chai';
import type { CopilotChat } from '../../src/index.js';
import { finishedCall, history, mountChat, until } from './elements/harness.js';

type Spied = [owner: any, method: PropertyKey, weigh: (self: any, argument: any) => number];

/** The total weight of the calls to some built-in methods while `action` runs. */
async function weighCalls(spied: Spied[], action: () => Promise<unknown>) {
  let total = 0;
  const originals = spied.map(([owner, method, weigh]) => {
    const original = owner[method];
    owner[method] = function (this: unknown, ...args: unknown[]) {
      total += weigh(this, args[0]);
      return original.apply(this, args);
    };
    return original;
  });
  try {
    await action();
  } finally {
    spied.forEach(([owner, method], index) => (owner[method] = originals[index]));
  }
  return total;
}

const PAUSE = { pause: true } as const;
const rows = (count: number) => Array.from({ length: count }, (_, id) => ({ id, name: `Row ${id}` }));
const inPieces = (value: unknown) => JSON.stringify(value).match(/.{1,16}/g)!;
const calls = (count: number, name: string) =>
  Array.from({ length: count }, (_, index) => finishedCall(`c${index}`, name, { index })).flat();

/** Paints after every event, which is the most that a slow stream could ask for. */
const paintEveryEvent = (chat: CopilotChat) =>
  chat.addEventListener('copilot-event', () => void chat.updateComplete);

describe('the work of a stream', () => {
  const length = 1000;
  // Plain loops are out of a spy's sight. `test/e2e/delta-work.test.ts` counts those.
  const scansOf = (type: { prototype: object }, exceptions: string[]): Spied[] =>
    Reflect.ownKeys(type.prototype)
      .filter((key) => typeof Object.getOwnPropertyDescriptor(type.prototype, key)!.value === 'function')
      .filter((key) => !['constructor', ...exceptions].includes(String(key)))
      .map((key) => [type.prototype, key, (list) => +((list.length ?? list.size) >= length)]);
  const longScans = [
    ...scansOf(Array, ['at', 'push', 'pop']),
    ...scansOf(Map, ['get', 'set', 'has', 'delete']),
    ...scansOf(Set, ['add', 'has', 'delete']),
  ];
  const deltas = Array<string>(500).fill('word ');
  const replies = {
    text: [{ text: ['First ', PAUSE, ...deltas, PAUSE] }],
    arguments: [{ tool: 'live', args: ['{"text":"', PAUSE, ...deltas, PAUSE, '"}'], result: 'ok' }],
    state: [
      { state: { n: 0 } },
      PAUSE,
      ...deltas.map((_, value) => ({ statePatch: [{ op: 'replace', path: '/n', value }] })),
      PAUSE,
    ],
  };

  for (const [kind, reply] of Object.entries(replies)) {
    it(`scans no list as long as the thread for deltas of ${kind}`, async () => {
      const { chat, agent } = mountChat([reply as any], { messages: history(length) });
      chat.registerRenderTool({ name: 'live', render: () => 'Card' });
      const sent = chat.send('Go');
      await agent.paused();
      await chat.updateComplete;
      paintEveryEvent(chat);
      const count = await weighCalls(longScans, async () => {
        agent.resume();
        await agent.paused();
        await chat.updateComplete;
      });
      agent.resume();
      await sent;
      // Rows that come into view meanwhile look through the thread, once each.
      expect(count).to.be.below(deltas.length / 4);
    });
  }

  it('parses and validates whole arguments once, and gives a card the same rows again', async () => {
    const value = { rows: rows(300) };
    const pieces = inPieces(value);
    const half = pieces.length >> 1;
    const args = [...pieces.slice(0, half), PAUSE, ...pieces.slice(half)];
    const { chat, agent } = mountChat([[{ tool: 'table', args, result: 'ok' }]]);
    let validations = 0;
    const validate = (value: unknown) => (validations++, { value });
    const seen = new Set<unknown>();
    let shown = 0;
    chat.registerRenderTool({
      name: 'table',
      parameters: { '~standard': { version: 1, vendor: 'test', validate } } as any,
      render({ parameters: { rows = [] } }: any) {
        shown = rows.length;
        if (shown > 1) seen.add(rows[0]);
      },
    });
    paintEveryEvent(chat);
    const parses = await weighCalls([[JSON, 'parse', (_, text) => +text.startsWith('{"rows"')]], async () => {
      const sent = chat.send('Go');
      await agent.paused();
      await until(() => shown > 100);
      agent.resume();
      await sent;
      await chat.updateComplete;
    });
    expect({ shown, parses, validations, firstRows: seen.size }).to.deep.equal({
      shown: 300,
      parses: 1,
      validations: 1,
      firstRows: 1,
    });
  });

  it('wakes only the card whose arguments grow, among many of the same tool', async () => {
    const reply = [{ tool: 'card', args: inPieces({ rows: rows(50) }), result: 'ok' }];
    const { chat } = mountChat([reply], { messages: calls(100, 'card') });
    const woken = new Set<string>();
    chat.registerRenderTool({ name: 'card', render: ({ toolCallId }) => void woken.add(toolCallId) });
    await until(() => woken.size === 100);
    woken.clear();
    paintEveryEvent(chat);
    await chat.send('Go');
    await chat.updateComplete;
    expect(woken.size).to.equal(1);
  });

  it('copies only the path of a state patch, and wakes no card for it', async () => {
    const statePatch = [{ op: 'replace', path: '/rows/7/name', value: 'Changed' }];
    const { chat } = mountChat([[{ statePatch }] as any], {
      messages: calls(10, 'card'),
      state: { rows: rows(100) },
    });
    let renders = 0;
    chat.registerRenderTool({ name: 'card', render: () => void renders++ });
    await until(() => renders === 10);
    const before = chat.state.rows as object[];
    await chat.send('Go');
    await chat.updateComplete;
    const copied = (chat.state.rows as object[]).filter((row, index) => row !== before[index]);
    expect(copied).to.deep.equal([{ id: 7, name: 'Changed' }]);
    expect(renders).to.equal(10);
  });

  it('gives the page a turn before it posts a long history, and no other', async function () {
    if (!globalThis.scheduler?.yield) this.skip();
    const steps: string[] = [];
    const fetch = async () => (steps.push('post'), new Response('data: {"type":"RUN_FINISHED"}\n\n'));
    const { chat } = mountChat([], { agent: undefined, agentUrl: '/agent', fetch });
    const turns: Spied = [Scheduler.prototype, 'yield', () => steps.push('turn')];
    await weighCalls([turns], async () => {
      await chat.send('Short');
      await chat.send('Long'.repeat(100_000));
    });
    expect(steps).to.deep.equal(['post', 'turn', 'post']);
  });
});

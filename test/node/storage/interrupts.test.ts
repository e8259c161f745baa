import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { pay, registerPay, viewOf } from '../approvals/support.js';
import { fakeClock, hostStore, open } from './support.js';

const ACTS = {
  approves: ({ interrupt }) => interrupt().resolve({ approved: true }),
  declines: ({ interrupt }) => interrupt().resolve({ approved: false }),
  stops: ({ chat }) => chat.stop(),
};

const responseSchema = { type: 'object', properties: { approved: { type: 'boolean' } } };

/** A device whose server asks before it pays, and then takes its time. */
async function device(threadStore, { question, hasHandler }) {
  const agent = new ScriptedAgent(({ resume }) =>
    resume
      ? [{ pause: true }, 'Noted']
      : [pay('c1'), { interrupt: { id: 'i1', responseSchema, ...question } }],
  );
  const { chat } = await open({ threadStore, agent });
  const paid = hasHandler ? registerPay(chat, { needsApproval: false }) : [];
  return { chat, agent, paid, ...viewOf(chat) };
}

const outcomeOf = ({ chat, call, interrupt }) => ({
  status: chat.status,
  answer: interrupt().outcome,
  error: call('c1').error,
  result: call('c1').result,
});

for (const [kind, setup] of Object.entries({
  'names its call': { question: { reason: 'tool_call', toolCallId: 'c1' } },
  "names a browser tool's call": { question: { reason: 'tool_call', toolCallId: 'c1' }, hasHandler: true },
  'names no call': { question: { reason: 'confirmation' } },
})) {
  describe(`an interrupt that ${kind}, answered on two devices`, () => {
    for (const first of Object.keys(ACTS)) {
      for (const late of Object.keys(ACTS).filter((act) => act !== first)) {
        it(`keeps the first answer if one person ${first} and then the other ${late}`, async (t) => {
          const wait = fakeClock(t);
          async function answer(lateAct) {
            const store = hostStore();
            const a = await device(store, setup);
            void a.chat.send('Pay');
            await wait(100);
            const b = await device(store, setup);
            await ACTS[first](a);
            await wait(1100, 100);
            await lateAct?.(b);
            await wait(3000, 500);
            if (a.chat.status === 'running') a.agent.resume();
            await wait(5000, 500);
            return { a, b, reopened: await device(store, setup) };
          }

          const expected = outcomeOf((await answer(undefined)).a);
          const { a, b, reopened } = await answer(ACTS[late]);
          assert.deepEqual([b.agent.requests, b.paid], [[], []]);
          assert.deepEqual([a, b, reopened].map(outcomeOf), [expected, expected, expected]);
        });
      }
    }
  });
}

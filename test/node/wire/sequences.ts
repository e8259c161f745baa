// The properties that hold for any sequence of faulty events and acts.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { transcript } from './harness.js';
import { acts, Page } from './page.js';
import { replies } from './replies.js';

/** Tries random sequences, and gives how much happened in them. `Page` says what must hold after each act. */
export async function checkSequences(numRuns: number, seed: number) {
  let page: Page;
  const note = (fault: unknown) => void page.faults.push(fault);
  const { error } = console;
  console.error = note;
  process.on('unhandledRejection', note);

  const totals = { requests: 0, handlers: 0, answers: 0 };
  const property = fc.asyncProperty(fc.boolean(), replies, acts, async (runtime, replies, acts) => {
    page = new Page(runtime, replies);
    await page.act({ kind: 'send' });
    for (const act of acts) await page.act(act);
    await page.assertOneMoreSendWorks();
    for (const name of ['requests', 'handlers', 'answers'] as const) totals[name] += page.counts[name];
  });
  await fc.assert(property, { numRuns, seed, unbiased: true }).finally(() => {
    console.error = error;
    process.off('unhandledRejection', note);
  });
  return totals;
}

/** A runtime's replay of faulty runs, with no snapshot and no id used twice, must leave their thread as it is. */
export async function checkReplays(numRuns: number, seed: number) {
  const property = fc.asyncProperty(replies, async (replies) => {
    const ownIds = replies.map((reply) => ({
      ...reply,
      keepsStart: true,
      parts: reply.parts
        .filter(({ kind }) => kind !== 'snapshot')
        .map((part, i) => ({ ...part, id: `part-#-${i}`, other: `other-#-${i}` })),
    }));
    const page = new Page(true, ownIds);
    for (const kind of ['send', 'answer', 'send', 'stop'] as const) {
      await page.act({ kind });
      await page.settle();
    }
    const before = transcript(page.chat);
    await page.act({ kind: 'switch' });
    await page.act({ kind: 'switch' });
    assert.deepEqual(transcript(page.chat), before);
  });
  await fc.assert(property, { numRuns, seed, unbiased: true, endOnFailure: true });
}

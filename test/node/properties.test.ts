import assert from 'node:assert/strict';
import { it } from 'node:test';
import { checkBranches } from './wire/branches.js';
import { checkReplays, checkSequences } from './wire/sequences.js';

it('no sequence of faulty events and acts breaks a thread', async () => {
  const { handlers, answers } = await checkSequences(500, 1);
  assert(handlers > 50 && answers > 50, 'the sequences hardly reach a handler or a question');
});

it('nor do the sequences of two seeds that reach rare clashes of ids', async () => {
  await checkSequences(300, 11);
  await checkSequences(60, 7);
});

it('a replay of faulty runs without snapshots changes nothing in the thread that they made', () =>
  checkReplays(100, 1));

it('no sequence of branch acts and reloads loses or doubles a message', () => checkBranches(200, 1));

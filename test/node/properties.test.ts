import assert from 'node:assert/strict';
import { it } from 'node:test';
import { checkBranches } from './wire/branches.js';
import { checkReplays, checkSequences } from './wire/sequences.js';

it('no sequence of faulty events and acts breaks a thread', async () => {
  const { handlers, answers } = await checkSequences(1000, 1);
  assert(handlers > 50 && answers > 50, 'the sequences hardly reach a handler or a question');
});

it('a replay of faulty runs without snapshots changes nothing in the thread that they made', () =>
  checkReplays(100, 1));

it('no sequence of branch acts and reloads loses or doubles a message', () => checkBranches(200, 1));

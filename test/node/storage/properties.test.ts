import assert from 'node:assert/strict';
import { it } from 'node:test';
import { checkStorageSequences } from './sequences.js';

const sequences = Number(process.env.SEQUENCES ?? 500);

it('loses, doubles, revives and leaks no message, in two tabs or on two devices with a bad store', async (t) => {
  const totals = await checkStorageSequences(sequences, Number(process.env.SEED ?? 1));
  t.diagnostic(JSON.stringify(totals));
  // The sequences must really reach what they are meant to test.
  for (const [name, total] of Object.entries(totals)) assert.ok(total > sequences / 20, `${name}: ${total}`);
});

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

const act = (kind, side = 0, n = 0) => ({ kind, side, n, hasty: false });

it('sends a valid history after two devices each got the same call id, in different turns', async () => {
  // The page that is reloaded still finishes its run, and so its call lands above the turns that followed.
  const acts = [act('edit', 0, 2), act('reload'), act('send'), act('send'), act('send'), act('send', 0, 2)];
  const { conflicts } = await checkStorageSequences(1, 1, [[true, 3, acts]]);
  assert.ok(conflicts > 0);
});

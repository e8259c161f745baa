import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { openChat, until } from './support/chat.js';
import { serve } from './support/services.js';

const { handler } = await import('./examples/copilotkit.js');
const runtimeUrl = `${await serve(handler)}/api/copilotkit`;

const outcomeOf = (page: ReturnType<typeof openChat>) => {
  const [{ status, error }] = page.partsOf('toolCall');
  return [error?.reason ?? error?.kind ?? status, page.partsOf('interrupt')[0].outcome];
};

/** A second page that knows the thread only from the runtime's replay. */
async function replayOf({ chat }: ReturnType<typeof openChat>) {
  const page = openChat({ runtimeUrl });
  page.chat.openThread(chat.threadId);
  const release = page.chat.retain();
  await until(() => page.chat.turns.length && page.chat.status === 'idle');
  release();
  return page;
}

describe("an approval of the runtime's built-in agent", () => {
  it('that is declined shows its call as declined, in a replay too', async () => {
    const page = openChat({ runtimeUrl });
    await page.chat.send('use refund A1');
    await page.answer({ approved: false });
    assert.deepEqual(outcomeOf(page), ['declined', 'declined']);
    assert.deepEqual(outcomeOf(await replayOf(page)), ['declined', 'declined']);
  });

  it('that is given shows no success until a resumed run has ended well', async () => {
    let isDown = false;
    const page = openChat({
      runtimeUrl,
      fetch: async (url, init) => (isDown ? new Response('Down', { status: 500 }) : fetch(url, init)),
    });
    await page.chat.send('use refund A1');
    isDown = true;
    await page.answer({ approved: true });
    assert.deepEqual(outcomeOf(page), ['failed', 'approved']);

    isDown = false;
    const whileRunning = new Set();
    page.chat.on('event', () => whileRunning.add(outcomeOf(page)[0]));
    page.chat.retry();
    await until(() => whileRunning.size && page.chat.status === 'idle');
    assert.deepEqual([[...whileRunning], outcomeOf(page)], [['executing'], ['complete', 'approved']]);
    assert.deepEqual(outcomeOf(await replayOf(page)), ['complete', 'approved']);
  });
});

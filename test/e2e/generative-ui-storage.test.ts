import { describe, it } from 'node:test';
import { agentOf, counter, generation, openChat, useCounter } from '../support/generative-chat.js';

describe('a bare agent', () => {
  it('gets its generated UI back from storage after a reload', async (t) => {
    const events = generation(`${counter.jsFunctions}; ${counter.jsExpressions}`, counter.html);
    const { page, send } = await openChat(t, `${await agentOf(t, events)} open-generative-ui persist`);
    await send('Go');
    await useCounter(page);
    await page.evaluate(() => (document.querySelector('copilot-chat') as any).listThreads());
    await page.reload();
    await useCounter(page);
  });
});

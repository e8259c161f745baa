import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { Conversation } from '../../../src/headless/index.js';
import { callsTools, quotesResults, startRuntime } from '../../support/runtime.js';
import { describe as line, rest } from './harness.js';

describe('a thread with more runs than a real runtime keeps', async () => {
  const { InMemoryAgentRunner } = await import('@copilotkit/runtime/v2');
  const runtime = await startRuntime({
    // The default is 100.
    runner: new InMemoryAgentRunner({ maxRunsPerThread: 6 }),
    fixtures: [quotesResults, callsTools('#1.', ['act', {}]), { match: {}, response: { content: 'Noted' } }],
  });
  after(runtime.close);

  it('is replayed in order', async () => {
    const first = new Conversation({ runtimeUrl: runtime.url });
    first.registry.registerFrontendTool({ name: 'act', description: '', handler: () => 'done' });
    for (let n = 1; n <= 10; n++) await first.send(`#${n}.`);

    const chat = new Conversation({ runtimeUrl: runtime.url });
    chat.openThread(first.threadId);
    chat.retain();
    await rest(chat);
    const replayedIds = new Set(chat.messages.map(({ id }) => id));
    const expected = first.messages.filter(({ id }) => replayedIds.has(id));
    assert.deepEqual(chat.messages.map(line), expected.map(line));
    assert.deepEqual(chat.messages.slice(0, 5).map(line), first.messages.slice(0, 5).map(line));
  });
});

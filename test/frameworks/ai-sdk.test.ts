import assert from 'node:assert/strict';
import { it } from 'node:test';
import { convertToModelMessages, streamText } from 'ai';
import { openChat } from './support/chat.js';
import { model, serve } from './support/services.js';
import { describeBackend } from './support/suite.js';

// With a secret, the route refuses an approval whose signature or input has changed on its way back.
process.env.APPROVAL_SECRET = 'a secret that only the route knows';

for (const major of [6, 7]) {
  const { POST } = await import(`./examples/ai-sdk-${major}.js`);
  describeBackend(`the AI SDK ${major}`, {
    options: { protocol: 'ai-sdk', agentUrl: `${await serve(POST)}/api/chat` },
    refusal: /Too late/,
  });
}

it('talks to a stock route, which knows nothing of this chat', async () => {
  const { model: scripted } = await import('./examples/model.js');
  const agentUrl = await serve(async (request) => {
    const { messages } = await request.json();
    const result = streamText({ model: scripted, messages: await convertToModelMessages(messages) });
    return result.toUIMessageStreamResponse();
  });
  const { chat, errors, warnings } = openChat({ protocol: 'ai-sdk', agentUrl });
  await chat.send('hello');
  await chat.send('again');
  assert.deepEqual(model.requests.at(-1)!.history, [
    'user: hello',
    'assistant: You said hello',
    'user: again',
  ]);
  assert.deepEqual([chat.turns.at(-1)!.text, errors, warnings], ['You said again', [], []]);
});

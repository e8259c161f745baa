import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { readRecording, Replay, ScriptedAgent } from '../../src/testing/index.js';
import { openChat } from './support/chat.js';
import { serve } from './support/services.js';

const { POST } = await import('./examples/ai-sdk-7.js');
const agentUrl = await serve(POST);

describe('a recording of an AI SDK route', () => {
  const exchanges: { request: string; response: string }[] = [];
  const seen = ({ transcript, partsOf }: ReturnType<typeof openChat>) => [
    transcript(),
    partsOf('toolCall').map(({ name, args, result, error }) => [name, args, result, error]),
  ];
  let live: ReturnType<typeof openChat>;

  async function converse(page: ReturnType<typeof openChat>) {
    await page.chat.send('use findOrder A1');
    await page.chat.send('use refund A1');
    await page.answer({ approved: true });
  }

  before(async () => {
    live = openChat({
      protocol: 'ai-sdk',
      agentUrl,
      async fetch(url, init) {
        const response = await (await fetch(url, init)).text();
        exchanges.push({ request: init.body as string, response });
        return new Response(response);
      },
    });
    await converse(live);
  });

  it('gives a scripted agent the replies that the live chat got', async () => {
    const runs = readRecording(exchanges.map(({ response }) => response).join(''));
    assert.equal(runs.length, 3);
    const page = openChat({ agent: new ScriptedAgent(runs) });
    await converse(page);
    assert.deepEqual(seen(page), seen(live));
    assert.deepEqual([page.errors, page.warnings], [[], []]);
  });

  it("replays the person's side too, from a HAR file", async () => {
    const entries = exchanges.map(({ request, response }) => ({
      request: { url: agentUrl, postData: { text: request } },
      response: { status: 200, content: { mimeType: 'text/event-stream', text: response } },
    }));
    const page = openChat({});
    await new Replay(page.chat, JSON.stringify({ log: { entries } })).play();
    assert.deepEqual(seen(page), seen(live));
    assert.deepEqual(page.partsOf('interrupt')[0].payload, { approved: true });
  });
});

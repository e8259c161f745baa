// Cuts the connection at ten events of a thread with tools. With CUT_EVERYWHERE=1, it cuts once at every event.
import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import type { ConversationOptions } from '../../src/headless/index.js';
import { openChat } from './support/chat.js';
import { startCuttingProxy } from './support/cutting-proxy.js';
import { model, serve, shop } from './support/services.js';

const { handler } = await import('./examples/copilotkit.js');
const { GET, POST } = await import('./examples/ai-sdk-resume.js');

const PLACES_IN_CI = 10;

const runtime = await startCuttingProxy(await serve(handler));
const aiSdk = await startCuttingProxy(
  await serve((request) =>
    request.method === 'POST' ? POST(request) : GET(new URL(request.url).pathname.split('/')[3]!),
  ),
);
after(() => Promise.all([runtime.close(), aiSdk.close()]));

/** A server tool and a browser tool, then an approval, then a reply that takes a while. Returns all that came of it. */
async function converse(options: ConversationOptions) {
  model.requests.length = 0;
  shop.actions.length = 0;
  const highlighted: string[] = [];
  const { chat, errors, answer } = openChat(options);
  // A runtime joins the deltas of a finished run, so only their text can be compared.
  const heard = { text: '', types: [] as string[] };
  chat.on('event', ({ type, delta }) => {
    if (typeof delta === 'string') heard.text += delta;
    else heard.types.push(type);
  });
  chat.registry.registerFrontendTool({
    name: 'highlight',
    description: 'Highlights an order on the page.',
    parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
    handler: ({ id }: any) => ({ row: highlighted.push(id) }),
  });
  await chat.send('use findOrder A1, highlight A1');
  await chat.send('use refund A1');
  await answer({ approved: true });
  await chat.send('count');

  const describePart = ({ type, text, name, args, status, result, error, interrupted, parts }: any): object =>
    parts?.map(describePart) ?? { type, text, name, args, status, result, error, interrupted };
  return {
    turns: chat.turns.map(({ role, interrupted, parts }) => [role, interrupted, parts.map(describePart)]),
    modelRead: model.requests.map(({ history }) => history),
    shopDid: [...shop.actions],
    highlighted,
    heard: [heard.text, heard.types.toSorted()],
    errors,
    status: chat.status,
  };
}

for (const [name, proxy, options] of [
  ['the CopilotKit runtime', runtime, { runtimeUrl: `${runtime.url}/api/copilotkit` }],
  ['an AI SDK route', aiSdk, { protocol: 'ai-sdk', agentUrl: `${aiSdk.url}/api/chat`, resume: true }],
] as const) {
  describe(`a connection to ${name} that is cut`, () => {
    async function play(cutAt: number) {
      Object.assign(proxy.traffic, { cutAt, events: 0, runs: 0, rejoins: 0 });
      return { ...(await converse(options)), runs: proxy.traffic.runs };
    }

    it('ends the thread as an uncut one does, and nothing runs twice', { timeout: 600_000 }, async (t) => {
      const uncut = await play(-1);
      assert.deepEqual([uncut.errors, uncut.highlighted, uncut.runs], [[], ['A1'], 5]);
      const { events } = proxy.traffic;
      const count = process.env.CUT_EVERYWHERE ? events : PLACES_IN_CI;
      let rejoined = 0;
      for (let i = 0; i < count; i++) {
        const cutAt = Math.floor((i * events) / count);
        await t.test(`at event ${cutAt}`, async () => assert.deepEqual(await play(cutAt), uncut));
        rejoined += proxy.traffic.rejoins;
      }
      t.diagnostic(`${count} cuts in ${events} events, and ${rejoined} rejoins`);
      // A cut just before the AI SDK's `[DONE]` loses nothing, so there is nothing to rejoin.
      assert.ok(rejoined >= count - uncut.runs);
    });
  });
}

import assert from 'node:assert/strict';
import { after, it } from 'node:test';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { callsTools, defineTool, quotesResults, startRuntime } from '../support/runtime.js';
import { listen } from '../support/servers.js';
import { openChat, until } from './support/chat.js';

const decline = (): never => {
  throw new Error('Card declined');
};

const mcp = await listen(async (request, response) => {
  const server = new McpServer({ name: 'shop', version: '1.0.0' });
  const _meta = { ui: { resourceUri: 'ui://shop/till' }, 'ui/resourceUri': 'ui://shop/till' };
  server.registerTool('till', { description: 'Charges a card.', _meta }, decline);
  const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined });
  await server.connect(transport);
  await transport.handleRequest(request, response);
});
const runtime = await startRuntime({
  fixtures: [callsTools('charge', ['charge', {}]), callsTools('till', ['till', {}]), quotesResults],
  tools: [
    defineTool({
      name: 'charge',
      description: 'Charges a card.',
      parameters: z.object({}),
      execute: decline,
    }),
  ],
  mcpApps: { servers: [{ type: 'http', url: mcp.url, serverId: 'shop' }] },
});
after(() => Promise.all([runtime.close(), mcp.close()]));

for (const [name, kind] of Object.entries({ charge: "the runtime's own tool", till: 'an MCP tool' })) {
  it(`${kind} that throws is drawn as failed, in a replay too`, async () => {
    const [live, replayed] = [openChat({ runtimeUrl: runtime.url }), openChat({ runtimeUrl: runtime.url })];
    const renderError = () => 'Not charged';
    for (const { chat } of [live, replayed]) {
      chat.registry.registerRenderTool({ name, render: () => 'Charged €900', renderError });
    }
    await live.chat.send(name);
    const leave = replayed.load(live.chat.threadId);
    await until(() => replayed.chat.turns.length && replayed.chat.status === 'idle');
    await leave();

    for (const { chat, partsOf } of [live, replayed]) {
      const [call] = partsOf('toolCall');
      assert.deepEqual([call.error?.kind, chat.cardOf(call)?.render], ['failed', renderError]);
      assert.match(call.error.message, /Card declined/);
    }
  });
}

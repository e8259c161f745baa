import { MastraAgent } from '@ag-ui/mastra';
import { CopilotRuntime, createCopilotRuntimeHandler } from '@copilotkit/runtime/v2';
import { Mastra } from '@mastra/core';
import { Agent } from '@mastra/core/agent';
import { InMemoryStore } from '@mastra/core/storage';
import { createTool } from '@mastra/core/tools';
import { Memory } from '@mastra/memory';
import { model } from './model.js';
import { findOrder, orderId, refund } from './shop.js';

const orderDesk = new Agent({
  id: 'order-desk',
  name: 'Order desk',
  instructions: ({ requestContext }) =>
    `You work at an order desk. The page says: ${JSON.stringify(requestContext.get('ag-ui'))}`,
  model,
  memory: new Memory(),
  tools: {
    findOrder: createTool({
      id: 'findOrder',
      description: 'Finds an order.',
      inputSchema: orderId,
      execute: findOrder,
    }),
    refund: createTool({
      id: 'refund',
      description: 'Refunds an order.',
      inputSchema: orderId,
      requireApproval: true,
      execute: refund,
    }),
  },
});

// A call that waits for its approval is kept in the storage.
export const mastra = new Mastra({ agents: { orderDesk }, storage: new InMemoryStore() });

const agent = new MastraAgent({ agent: mastra.getAgent('orderDesk'), resourceId: 'the-user' });
const runtime = new CopilotRuntime({ agents: { default: agent } });
export const handler = createCopilotRuntimeHandler({ runtime, basePath: '/api/copilotkit' });

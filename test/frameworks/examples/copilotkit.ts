import {
  BuiltInAgent,
  CopilotRuntime,
  createCopilotRuntimeHandler,
  defineTool,
} from '@copilotkit/runtime/v2';
import { model } from './model.js';
import { findOrder, orderId } from './shop.js';

const agent = new BuiltInAgent({
  model,
  prompt: 'You work at an order desk.',
  maxSteps: 5,
  tools: [
    defineTool({
      name: 'findOrder',
      description: 'Finds an order.',
      parameters: orderId,
      execute: findOrder,
    }),
    // The run pauses here, and the person's answer is the tool's result.
    defineTool({ name: 'refund', description: 'Asks for a refund.', parameters: orderId, interrupt: true }),
  ],
});

const runtime = new CopilotRuntime({ agents: { default: agent } });
export const handler = createCopilotRuntimeHandler({ runtime, basePath: '/api/copilotkit' });

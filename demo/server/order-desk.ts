// The back end of the React, Vue and Angular examples: a CopilotKit runtime whose model follows a script.
import { createOpenAI } from '@ai-sdk/openai';
import { type ChatCompletionRequest, type FixtureResponse, LLMock } from '@copilotkit/aimock';
import * as z from 'zod';

// The runtime reads this while it loads.
process.env.COPILOTKIT_TELEMETRY_DISABLED ??= 'true';
const { BuiltInAgent, CopilotRuntime, defineTool } = await import('@copilotkit/runtime/v2');
const { createCopilotNodeListener } = await import('@copilotkit/runtime/v2/node');

const findOrder = defineTool({
  name: 'findOrder',
  description: 'Look up an order.',
  parameters: z.object({ id: z.string() }),
  execute: async ({ id }) => ({ id, item: 'Copper kettle', euros: 48 }),
});

/** Whatever is asked, it takes one step for each tool result since, and then sums up. */
function reply({ messages }: ChatCompletionRequest): FixtureResponse {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const id = /\d+/.exec(JSON.stringify(turn[0]?.content))?.[0] ?? '1042';
  const steps = Object.entries({ findOrder: { id }, openOrder: { id }, approveRefund: { euros: 48 } });
  const step = steps[turn.filter(({ role }) => role === 'tool').length];
  if (step) return { toolCalls: [{ name: step[0], arguments: JSON.stringify(step[1]) }] };
  const approved = String(turn.at(-1)?.content).includes('approved');
  return { content: approved ? 'The refund is on its way.' : 'Nothing was refunded.' };
}

/** `listener` answers the requests under /api/copilotkit. */
export async function startOrderDesk() {
  const model = new LLMock({ host: '127.0.0.1', port: 0, logLevel: 'silent' });
  await model.addFixture({ match: { predicate: () => true }, response: reply }).start();
  const agent = new BuiltInAgent({
    model: createOpenAI({ baseURL: `${model.url}/v1`, apiKey: 'none' }).chat('scripted'),
    maxSteps: 5,
    tools: [findOrder],
  });
  const runtime = new CopilotRuntime({ agents: { default: agent }, threads: { access: 'open' } });
  return {
    listener: createCopilotNodeListener({ runtime, basePath: '/api/copilotkit' }),
    close: () => model.stop(),
  };
}

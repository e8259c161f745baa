// The back end of the React, Vue and Angular examples: a CopilotKit runtime whose model follows a script.
import { createOpenAI } from '@ai-sdk/openai';
import { type ChatCompletionRequest, type FixtureResponse, LLMock } from '@copilotkit/aimock';
import * as z from 'zod';

// The runtime reads this variable while it loads, so its imports come after.
process.env.COPILOTKIT_TELEMETRY_DISABLED ??= 'true';
const { BuiltInAgent, CopilotRuntime, defineTool } = await import('@copilotkit/runtime/v2');
const { createCopilotNodeListener } = await import('@copilotkit/runtime/v2/node');

const findOrder = defineTool({
  name: 'findOrder',
  description: 'Look up an order.',
  parameters: z.object({ id: z.string() }),
  execute: async ({ id }) => ({ id, item: 'Copper kettle', euros: 48 }),
});

/** The model's script. After any question it calls three tools, one to a request, and then reports the outcome. */
function reply({ messages }: ChatCompletionRequest): FixtureResponse {
  const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
  const id = /\d+/.exec(JSON.stringify(turn[0]?.content))?.[0] ?? '1042';
  const calls = [
    { name: 'findOrder', args: { id } },
    { name: 'openOrder', args: { id } },
    { name: 'approveRefund', args: { euros: 48 } },
  ];
  const resultCount = turn.filter(({ role }) => role === 'tool').length;
  const call = calls[resultCount];
  if (call) return { toolCalls: [{ name: call.name, arguments: JSON.stringify(call.args) }] };
  const approved = String(turn.at(-1)?.content).includes('approved');
  return { content: approved ? 'The refund is on its way.' : 'Nothing was refunded.' };
}

/** Starts the scripted model. The returned `listener` answers the requests under /api/copilotkit. */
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

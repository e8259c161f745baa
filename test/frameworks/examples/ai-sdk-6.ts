import { convertToModelMessages, jsonSchema, stepCountIs, streamText, tool } from 'ai-6';
import { validateUIMessages, type ToolSet } from 'ai-6';
import { model } from './model.js';
import { findOrder, orderId, refund } from './shop.js';

export async function POST(request: Request) {
  const body = await request.json();

  const tools: ToolSet = {};
  for (const [name, { description, parameters }] of Object.entries<any>(body.tools ?? {})) {
    tools[name] = tool({ description, inputSchema: jsonSchema(parameters) });
  }
  tools.findOrder = tool({ description: 'Finds an order.', inputSchema: orderId, execute: findOrder });
  tools.refund = tool({
    description: 'Refunds an order.',
    inputSchema: orderId,
    needsApproval: true,
    execute: refund,
  });

  const messages = await validateUIMessages({ messages: body.messages });
  const result = streamText({
    model,
    system: `You work at an order desk. The page says: ${JSON.stringify(body.context)}`,
    messages: await convertToModelMessages(messages),
    tools,
    stopWhen: stepCountIs(5),
    abortSignal: request.signal,
  });
  return result.toUIMessageStreamResponse({ sendSources: true });
}

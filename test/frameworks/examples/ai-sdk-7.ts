import { convertToModelMessages, createUIMessageStreamResponse, isStepCount, jsonSchema } from 'ai';
import { streamText, tool, toUIMessageStream, validateUIMessages, type ToolSet } from 'ai';
import { model } from './model.js';
import { findOrder, orderId, refund } from './shop.js';

export async function POST(request: Request) {
  const body = await request.json();

  // A tool without `execute` ends the response, and the browser runs it.
  const tools: ToolSet = {};
  for (const [name, { description, parameters }] of Object.entries<any>(body.tools ?? {})) {
    tools[name] = tool({ description, inputSchema: jsonSchema(parameters) });
  }
  tools.findOrder = tool({ description: 'Finds an order.', inputSchema: orderId, execute: findOrder });
  tools.refund = tool({ description: 'Refunds an order.', inputSchema: orderId, execute: refund });

  const messages = await validateUIMessages({ messages: body.messages });
  const result = streamText({
    model,
    instructions: `You work at an order desk. The page says: ${JSON.stringify(body.context)}`,
    messages: await convertToModelMessages(messages),
    tools,
    toolApproval: { refund: 'user-approval' },
    experimental_toolApprovalSecret: process.env.APPROVAL_SECRET,
    stopWhen: isStepCount(5),
    abortSignal: request.signal,
  });
  const stream = toUIMessageStream({
    stream: result.stream,
    tools,
    sendSources: true,
    originalMessages: messages,
    generateMessageId: () => crypto.randomUUID(),
  });
  return createUIMessageStreamResponse({ stream });
}

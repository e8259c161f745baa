import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import { tool } from '@langchain/core/tools';
import { END, interrupt, MessagesValue, START, StateGraph, StateSchema } from '@langchain/langgraph';
import { ToolNode } from '@langchain/langgraph/prebuilt';
import { ChatOpenAI } from '@langchain/openai';
import { z } from 'zod';
import { findOrder, modelSettings, orderId, refund } from './shop.js';

const model = new ChatOpenAI({
  model: 'scripted',
  apiKey: modelSettings.apiKey,
  configuration: modelSettings,
});

function refundIfApproved(order: { id: string }) {
  const answer = interrupt({ message: `Refund order ${order.id}?` });
  return answer?.approved ? refund(order) : 'The user declined.';
}

const tools = [
  tool(findOrder, { name: 'findOrder', description: 'Finds an order.', schema: orderId }),
  tool(refundIfApproved, { name: 'refund', description: 'Refunds an order.', schema: orderId }),
];

const isOwn = (call: { name: string }) => tools.some(({ name }) => name === call.name);
const lastCalls = (messages: BaseMessage[]) => messages.findLast(AIMessage.isInstance)?.tool_calls ?? [];

// The adapter puts the browser's tools and context under the key `ag-ui`.
const State = new StateSchema({ messages: MessagesValue, 'ag-ui': z.any().optional() });

export const graph = new StateGraph(State)
  .addNode('model', async ({ messages, 'ag-ui': page }) => {
    const content = `You work at an order desk. The page says: ${JSON.stringify(page.context)}`;
    const bound = model.bindTools([...tools, ...page.tools]);
    return { messages: [await bound.invoke([{ role: 'system', content }, ...messages])] };
  })
  .addNode('tools', ({ messages }, config) => {
    const own = new AIMessage({ content: '', tool_calls: lastCalls(messages).filter(isOwn) });
    return new ToolNode(tools).invoke({ messages: [own] }, config);
  })
  .addEdge(START, 'model')
  .addConditionalEdges('model', ({ messages }) => (lastCalls(messages).some(isOwn) ? 'tools' : END))
  // A call to a browser tool ends the run, and the next run brings its result.
  .addConditionalEdges('tools', ({ messages }) => (lastCalls(messages).every(isOwn) ? 'model' : END))
  .compile();

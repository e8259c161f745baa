import { after } from 'node:test';
import { startLangGraph } from './support/langgraph.js';
import { serve } from './support/services.js';
import { describeBackend } from './support/suite.js';

const server = await startLangGraph();
after(server.close);
process.env.LANGGRAPH_URL = server.url;
const { handler } = await import('./examples/langgraph.js');

describeBackend('LangGraph, behind the runtime', {
  options: { runtimeUrl: `${await serve(handler)}/api/copilotkit` },
  refusal: /The user declined/,
  messageWaits: true,
});

const { LangGraphAgent } = await import('@ag-ui/langgraph');
const agent = new LangGraphAgent({
  deploymentUrl: server.url,
  graphId: 'orderDesk',
  emitInterruptOutcome: true,
});

describeBackend('LangGraph with interrupts as outcomes, and no runtime', {
  options: { agent },
  refusal: /The user declined/,
  cases: /approv|in place of an answer/,
});

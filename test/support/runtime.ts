// A real CopilotKit runtime on loopback. Only its model is scripted.
import { createOpenAI } from '@ai-sdk/openai';
import { LLMock, type ChatCompletionRequest, type Fixture } from '@copilotkit/aimock';
import type { ToolDefinition } from '@copilotkit/runtime/v2';
import { listen } from './servers.js';

// The runtime reads this while it loads, hence the late imports. Tests take `defineTool` from here too.
process.env.COPILOTKIT_TELEMETRY_DISABLED = 'true';
const { BuiltInAgent, CopilotRuntime, defineTool } = await import('@copilotkit/runtime/v2');
const { createCopilotNodeListener } = await import('@copilotkit/runtime/v2/node');

export { defineTool };

export interface RuntimeOptions {
  /** What the model answers; the first match wins. More can be added through `model`. */
  fixtures?: Fixture[];
  /** Server tools. `defineTool({ interrupt: true })` makes one that interrupts the run. */
  tools?: ToolDefinition[];
  mode?: 'multi-route' | 'single-route';
  /** The rest goes to `CopilotRuntime`: `a2ui`, `openGenerativeUI`, `mcpApps` and so on. */
  [option: string]: unknown;
}

/** An OpenAI-compatible server at `${model.url}/v1`. */
export async function startModel(fixtures: Fixture[] = []) {
  const model = new LLMock({ host: '127.0.0.1', port: 0, logLevel: 'silent' }).addFixtures(fixtures);
  await model.start();
  return model;
}

/** An agent that thinks with `model`. */
export function createAgent(model: LLMock, tools: ToolDefinition[] = []) {
  return new BuiltInAgent({
    model: createOpenAI({ baseURL: `${model.url}/v1`, apiKey: 'test' }).responses('gpt-4o'),
    providerOptions: { openai: { store: false } },
    maxSteps: 5,
    maxRetries: 0,
    tools,
  });
}

/** `url` is for `runtime-url`, and is open to any origin. */
export async function startRuntime({ fixtures, tools, mode, ...options }: RuntimeOptions = {}) {
  const model = await startModel(fixtures);
  const runtime = new CopilotRuntime({ agents: { default: createAgent(model, tools) }, ...options });
  const server = await listen(createCopilotNodeListener({ runtime, mode, basePath: '/runtime', cors: true }));
  return {
    url: `${server.url}/runtime`,
    model,
    /** What the model has been asked so far, in the shape of Chat Completions requests. */
    modelRequests: () => model.getRequests().map(({ body }) => body as ChatCompletionRequest),
    async close() {
      await server.close();
      await model.stop();
    },
  };
}

/** A fixture: when the conversation ends with the user saying `prompt`, the model calls these tools. */
export function callsTools(prompt: string, ...calls: [name: string, args: object][]): Fixture {
  return {
    match: { userMessage: prompt, predicate: ({ messages }) => messages.at(-1)?.role === 'user' },
    response: { toolCalls: calls.map(([name, args]) => ({ name, arguments: JSON.stringify(args) })) },
  };
}

/** A fixture: when the conversation ends with tool results, the model says "Results: a | b". */
export const quotesResults: Fixture = {
  match: { predicate: ({ messages }) => messages.at(-1)?.role === 'tool' },
  response: ({ messages }) => {
    const results = messages.slice(messages.findLastIndex(({ role }) => role !== 'tool') + 1);
    return { content: `Results: ${results.map(({ content }) => content).join(' | ')}` };
  },
};

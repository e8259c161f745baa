import type { IncomingMessage } from 'node:http';
import { createOpenAI } from '@ai-sdk/openai';
import { BuiltInAgent, CopilotRuntime, defineTool } from '@copilotkit/runtime/v2';
import { createCopilotNodeListener } from '@copilotkit/runtime/v2/node';
import type { Plugin } from 'vite';
import { findFlights, flightSearch } from '../trip-planner/flights.js';
import { guideSearch, readGuide } from '../trip-planner/guide.js';

const PATH = '/api/copilotkit';

const PROMPT = `You plan short city trips. For a new trip call readGuide for each topic, then searchFlights, then planDays,
then bookFlight with the best flight, unless it is booked already. The page shows each tool's data, so do not repeat it.
Answer in a sentence or two.`;

interface ModelOptions {
  apiKey: string;
  baseURL?: string;
  model: string;
}

/** Mounts a CopilotKit runtime on the dev server. The page is told only its path and the model's name. */
export function runtimePlugin({ apiKey, baseURL, model }: ModelOptions): Plugin {
  const agent = new BuiltInAgent({
    // Chat Completions is the API that compatible servers have in common.
    model: createOpenAI({ apiKey, baseURL: baseURL || undefined, fetch: fetchWithRedaction(apiKey) }).chat(
      model,
    ),
    prompt: PROMPT,
    maxSteps: 8,
    tools: [
      defineTool({
        name: 'readGuide',
        description: 'Look up one topic in the guide to a city.',
        parameters: guideSearch,
        execute: async (search) => readGuide(search),
      }),
      defineTool({
        name: 'searchFlights',
        description: 'Find flights between two cities.',
        parameters: flightSearch,
        execute: async (search) => findFlights(search),
      }),
    ],
  });
  const listener = createCopilotNodeListener({
    runtime: new CopilotRuntime({ agents: { default: agent }, threads: { access: 'open' } }),
    basePath: PATH,
  });

  return {
    name: 'demo-runtime',
    config: () => ({ define: { 'import.meta.env.RUNTIME': JSON.stringify({ url: PATH, model }) } }),
    configureServer({ middlewares }) {
      middlewares.use((request, response, next) => {
        if (!request.url?.startsWith(PATH)) next();
        else if (isFromOwnPage(request)) void listener(request, response);
        else response.writeHead(403).end('Only the demo page may use this endpoint.');
      });
    },
  };
}

/**
 * Each request costs the key's owner money, so only the demo's page may make one. Origin and Sec-Fetch-Site
 * rule out other pages. Host rules out DNS rebinding, where another site's name is pointed at this machine.
 */
function isFromOwnPage({ headers, socket }: IncomingMessage): boolean {
  const { host, origin = `http://${host}`, 'sec-fetch-site': site = 'same-origin' } = headers;
  const ownHost = ['127.0.0.1', 'localhost'].some((name) => host === `${name}:${socket.localPort}`);
  return ownHost && origin === `http://${host}` && site === 'same-origin';
}

/** Removes the key from error responses. A server that refuses a key may quote it, and the chat shows errors. */
function fetchWithRedaction(key: string): typeof fetch {
  return async (url, init) => {
    const response = await fetch(url, init);
    return response.ok ? response : new Response((await response.text()).replaceAll(key, '…'), response);
  };
}

// `npm start`: serves the demo on loopback, with a real model behind it when OPENAI_API_KEY is set.
import { createServer, mergeConfig } from 'vite';
import config from '../vite.config.js';

const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseURL, OPENAI_MODEL, PORT } = process.env;
const model = OPENAI_MODEL || 'gpt-4.1-mini';

// The runtime reads this variable while it loads, so its import comes after.
process.env.COPILOTKIT_TELEMETRY_DISABLED ??= 'true';
const plugins = apiKey ? [(await import('./runtime.js')).runtimePlugin({ apiKey, baseURL, model })] : [];

const server = await createServer(
  mergeConfig(config, { configFile: false, plugins, server: { port: Number(PORT || 5173) } }),
);
await server.listen();

console.log(`The demo is at ${server.resolvedUrls!.local[0]}`);
console.log(apiKey ? `${model} answers.` : 'A scripted agent answers. Set OPENAI_API_KEY for a real model.');

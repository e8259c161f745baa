// Starts the model and the shop for this process. Import it ahead of any example, which reads their addresses.
import { after } from 'node:test';
import { getRequestListener } from '@hono/node-server';
import { listen } from '../../support/servers.js';
import { startModel } from './model.js';
import { startShop } from './shop.js';

export const model = await startModel();
export const shop = await startShop();

Object.assign(process.env, {
  MODEL_URL: model.url,
  SHOP_URL: shop.url,
  COPILOTKIT_TELEMETRY_DISABLED: 'true',
  MASTRA_TELEMETRY_DISABLED: 'true',
  LANGSMITH_TRACING: 'false',
});

const servers: { close(): Promise<void> }[] = [model, shop];
after(() => Promise.all(servers.map((server) => server.close())));

/** Serves a route on loopback until the tests are over, and resolves to its origin. */
export async function serve(route: (request: Request) => Response | Promise<Response>): Promise<string> {
  const server = await listen(getRequestListener(route, { overrideGlobalObjects: false }));
  servers.push(server);
  return server.url;
}

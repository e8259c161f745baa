// Servers for end-to-end tests. Each listens on a free loopback port until it is closed.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import type { RunAgentInput } from '@ag-ui/core';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));

export async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

export const MEDIA_TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.mjs': 'text/javascript',
  '.svg': 'image/svg+xml',
};

type Headers = Record<string, string>;

/**
 * Serves the files under `root` (so the build is at /dist/browser/), and pages that a test adds.
 * `site.add('/a.html', html, { 'content-security-policy': '…' })` returns the page's URL.
 */
export async function startSite(root = projectRoot) {
  const added = new Map<string, { body: string; headers: Headers }>();
  added.set('/favicon.ico', { body: '', headers: {} });

  const server = await listen(async (request, response) => {
    const path = new URL(request.url!, 'http://site').pathname.replace(/\/$/, '/index.html');
    const page = added.get(path);
    const body = page?.body ?? (await readFile(join(root, path)).catch(() => undefined));
    const type = MEDIA_TYPES[extname(path)] ?? 'application/octet-stream';
    response.writeHead(body === undefined ? 404 : 200, { 'content-type': type, ...page?.headers }).end(body);
  });

  return {
    ...server,
    add(path: string, body: string, headers: Headers = {}) {
      added.set(path, { body, headers });
      return server.url + path;
    },
  };
}

/**
 * A bare AG-UI endpoint, open to any origin. `reply` gives all the events of a run, the first and last
 * included; `requests` holds the input of every run so far.
 */
export async function startAgent(reply: (input: RunAgentInput) => Iterable<object> | AsyncIterable<object>) {
  const requests: RunAgentInput[] = [];
  const server = await listen(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*');
    if (request.method !== 'POST') return response.writeHead(204).end();
    const input = (await json(request)) as RunAgentInput;
    requests.push(input);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for await (const event of reply(input)) response.write(`data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  return { ...server, requests };
}

/** The events of a successful run in which the agent only says `text`. */
export function textRun({ threadId, runId }: RunAgentInput, text: string) {
  return [
    { type: 'RUN_STARTED', threadId, runId },
    { type: 'TEXT_MESSAGE_CHUNK', messageId: `reply-${runId}`, delta: text },
    { type: 'RUN_FINISHED', threadId, runId },
  ];
}

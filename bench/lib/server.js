// One loopback server: the built pages, the product's scripts, generated threads, an agent and a runtime.
import { EventEmitter } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { toUIMessageStream } from './ai-sdk.js';
import { thread } from './content.js';
import { replayOf, streamNamed } from './streams.js';

/** Where `dist/browser` is served, byte for byte as it is published. */
export const PRODUCT = '/product/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

const toFrame = (line) => `data: ${line}\n\n`;

/**
 * Serves one version of the product. It emits `file` (path, bytes) for each file served, `asked` when a stream
 * begins, and `sent` (seconds) when its last byte is out.
 */
export async function serve({ root, pages }) {
  const bus = new EventEmitter();
  const fileOf = (path) =>
    path.startsWith(PRODUCT) ? join(root, 'dist/browser', path.slice(PRODUCT.length)) : join(pages, path);

  async function play(request, response) {
    const { threadId, runId, messages, trigger } = await json(request);
    const { parts, content = parts } = messages.findLast(({ role }) => role === 'user');
    const isFollowUp = messages.at(-1).role === 'tool';
    const { rate, events } = streamNamed(isFollowUp ? 'end' : (content[0].text ?? content));
    const run = [
      { type: 'RUN_STARTED', threadId, runId },
      ...events,
      { type: 'RUN_FINISHED', threadId, runId },
    ];
    // Only a request in the AI SDK's format has a trigger.
    const lines = trigger ? toUIMessageStream(run) : run.map((event) => JSON.stringify(event));
    const frames = lines.map(toFrame);
    response.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' });
    bus.emit('asked');
    const start = performance.now();
    const seconds = () => (performance.now() - start) / 1000;
    for (let sent = 0; sent < frames.length; await sleep(1)) {
      if (response.destroyed) return;
      const due = Math.ceil(seconds() * rate);
      if (due > sent) response.write(frames.slice(sent, due).join(''));
      sent = due;
    }
    response.end();
    bus.emit('sent', seconds());
  }

  /** A thread's id is the number of its messages. They all arrive at once, as they do from a runtime nearby. */
  async function replay(request) {
    const { threadId } = await json(request);
    const events = replayOf(threadId, thread(Number(threadId) || 0));
    return events.map((event) => toFrame(JSON.stringify(event))).join('');
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const answer = (type, body) => response.writeHead(200, { 'content-type': type }).end(body);
    try {
      if (pathname === '/agent') return await play(request, response);
      if (pathname === '/runtime/info') return answer('application/json', '{"agents":{"default":{}}}');
      if (pathname === '/runtime/agent/default/connect')
        return answer('text/event-stream', await replay(request));
      if (pathname === '/thread')
        return answer('application/json', JSON.stringify(thread(Number(searchParams.get('n')))));
      if (pathname === '/') return answer('text/html', '<!doctype html><link rel="icon" href="data:,">');
      const bytes = await readFile(fileOf(pathname));
      bus.emit('file', pathname, bytes);
      answer(TYPES[extname(pathname)] ?? 'application/octet-stream', bytes);
    } catch (error) {
      response.writeHead(error.code === 'ENOENT' ? 404 : 400).end();
    }
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return Object.assign(bus, {
    origin: `http://127.0.0.1:${server.address().port}`,
    fileOf,
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}

import assert from 'node:assert/strict';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { it, type TestContext } from 'node:test';
import type { ConversationOptions } from '../../../src/headless/index.js';
import { listen } from '../../support/servers.js';
import { content, run, STARTED, text, textStart, toSse } from '../wire/events.js';
import { transcript, until, watch } from '../wire/harness.js';

export type Answer = (response: ServerResponse) => unknown;

export const SSE = { 'content-type': 'text/event-stream' };
export const HELLO = toSse(run(text('m', 'Hello')));
export const GREETED = ['user: Hi', 'assistant: Hello'];

export const reply =
  (status: number, type: string, body: string): Answer =>
  (response) =>
    response.writeHead(status, { 'content-type': type }).end(body);
export const json = (body: unknown, status = 200) => reply(status, 'application/json', JSON.stringify(body));
export const stream = (body: string) => reply(200, 'text/event-stream', body);
export const hello = stream(HELLO);
export const info = json({ mode: 'sse', agents: { default: {} } });
export const halfway: Answer = (response) =>
  response.writeHead(200, SSE).write(toSse([STARTED, textStart('h'), content('h', 'Half')]));

/** A server that gives these answers in turn, and a chat that talks to it. */
export async function serve(
  t: TestContext,
  answers: Answer[],
  options: (url: string) => ConversationOptions = (url) => ({ agentUrl: url }),
) {
  const seen: {
    route: string;
    headers: IncomingMessage['headers'];
    body: Record<string, unknown>;
    response: ServerResponse;
  }[] = [];
  const server = await listen(async (request, response) => {
    const body = JSON.parse((await readText(request)) || '{}');
    const count = seen.push({
      route: `${request.method} ${request.url}`,
      headers: request.headers,
      body,
      response,
    });
    answers[count - 1]!(response);
  });
  t.after(server.close);
  return { ...watch(options(server.url)), seen, url: server.url };
}

export const atRuntime = (url: string) => ({ runtimeUrl: `${url}/runtime` });

/** A test that these answers fail the run with this error, and that Retry then posts the same messages. */
export function fails(
  name: string,
  answers: Answer[],
  code: string,
  message: RegExp,
  options?: typeof atRuntime,
) {
  it(name, async (t) => {
    const { chat, errors, seen } = await serve(t, [...answers, ...(options ? [info] : []), hello], options);
    await chat.send('Hi');
    assert.deepEqual(
      [errors.map(({ code }) => code), chat.failure?.code, seen.length],
      [[code], code, answers.length],
    );
    assert.match(chat.failure!.message, message);
    chat.retry();
    await until(() => chat.status === 'idle');
    assert.deepEqual([transcript(chat), chat.failure], [GREETED, undefined]);
  });
}

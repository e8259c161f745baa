import assert from 'node:assert/strict';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { describe, it, type TestContext } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import { Observable } from 'rxjs';
import type { ConversationOptions } from '../../src/headless/index.js';
import { listen } from '../support/servers.js';
import { call, content, FINISHED, run, STARTED, text, textStart, toSse } from './wire/events.js';
import { streamOf, transcript, until, watch } from './wire/harness.js';

type Answer = (response: ServerResponse) => unknown;

const SSE = { 'content-type': 'text/event-stream' };
const HELLO = toSse(run(text('m', 'Hello')));
const GREETED = ['user: Hi', 'assistant: Hello'];

const reply =
  (status: number, type: string, body: string): Answer =>
  (response) =>
    response.writeHead(status, { 'content-type': type }).end(body);
const json = (body: unknown, status = 200) => reply(status, 'application/json', JSON.stringify(body));
const stream = (body: string) => reply(200, 'text/event-stream', body);
const hello = stream(HELLO);
const info = json({ mode: 'sse', agents: { default: {} } });
const halfway: Answer = (response) =>
  response.writeHead(200, SSE).write(toSse([STARTED, textStart('h'), content('h', 'Half')]));

/** A server that gives these answers in turn, and a chat that talks to it. */
async function serve(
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

const atRuntime = (url: string) => ({ runtimeUrl: `${url}/runtime` });

/** A test that these answers fail the run with this error, and that Retry then posts the same messages. */
function fails(name: string, answers: Answer[], code: string, message: RegExp, options?: typeof atRuntime) {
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

describe('a bare endpoint', () => {
  it('is posted the input as JSON, with headers that are asked for each time', async (t) => {
    let token = 0;
    const headers = async () => ({ Authorization: `Bearer ${++token}` });
    const { chat, seen } = await serve(t, [stream(toSse(run(call('c', 't')))), hello], (agentUrl) => ({
      agentUrl,
      headers,
      forwardedProps: { a: 1 },
    }));
    chat.registry.registerFrontendTool({ name: 't', description: 'T', handler: () => 'ok' });
    await chat.send('Hi');
    assert.deepEqual(
      seen.map(({ route, headers }) => [
        route,
        headers.authorization,
        headers.accept,
        headers['content-type'],
      ]),
      [1, 2].map((n) => ['POST /', `Bearer ${n}`, 'text/event-stream', 'application/json']),
    );
    const { runId, messages, ...rest } = seen[0]!.body;
    assert.deepEqual(rest, {
      threadId: chat.threadId,
      protocolVersion: '1.0',
      state: {},
      tools: [{ name: 't', description: 'T', parameters: { type: 'object', properties: {} } }],
      context: [],
      forwardedProps: { a: 1 },
    });
    assert.deepEqual(messages, chat.messages.slice(0, 1));
    assert.notEqual(runId, seen[1]!.body.runId);
  });

  it("is reached through the host's fetch, with its credentials", async () => {
    const calls: unknown[] = [];
    const { chat } = watch({
      agentUrl: '/agent',
      credentials: 'include',
      headers: new Headers({ 'x-user': 'ada' }),
      async fetch(url, { credentials, headers }) {
        calls.push([url, credentials, new Headers(headers).get('x-user')]);
        return streamOf([Buffer.from(HELLO)]);
      },
    });
    await chat.send('Hi');
    assert.deepEqual([calls, transcript(chat)], [[['/agent', 'include', 'ada']], GREETED]);
  });

  it('may use all of SSE, end with [DONE], and leave out the last blank line', async (t) => {
    const lines = [
      ': keep-alive',
      '',
      'retry: 10',
      'id: 1',
      'event: message',
      'data:{"type":"TEXT_MESSAGE_CHUNK",',
      'data: "messageId":"m","delta":"Hello"}',
      '',
      'data:',
      '',
      'data: [DONE]',
      '',
      `data: ${JSON.stringify(FINISHED)}`,
    ];
    const { chat, errors, warnings } = await serve(t, [stream(lines.join('\n'))]);
    await chat.send('Hi');
    assert.deepEqual([transcript(chat), errors, warnings], [GREETED, [], []]);
  });

  it('may mislabel its stream, and send data that is no JSON', async (t) => {
    const { chat, warnings } = await serve(t, [reply(200, 'text/plain', `data: ping\n\n${HELLO}`)]);
    await chat.send('Hi');
    assert.deepEqual([transcript(chat), warnings], [GREETED, ['malformed-event']]);
  });

  it('may break the connection, or hold it open, after the final event', async (t) => {
    const breaks: Answer = (response) => response.writeHead(200, SSE).write(HELLO, () => response.destroy());
    const { chat, errors, seen } = await serve(t, [
      breaks,
      (response) => response.writeHead(200, SSE).write(toSse(run())),
    ]);
    await chat.send('Hi');
    await chat.run();
    await until(() => seen[1]!.response.closed);
    assert.deepEqual([transcript(chat), errors], [GREETED, []]);
  });

  it('is stopped by closing the connection, even through a fetch that drops the signal', async (t) => {
    for (const own of [
      undefined,
      (url: string, init: RequestInit) => fetch(url, { ...init, signal: null }),
    ]) {
      const { chat, errors, seen } = await serve(t, [halfway], (agentUrl) => ({ agentUrl, fetch: own }));
      void chat.send('Hi');
      await until(() => transcript(chat).length === 2);
      chat.stop();
      await until(() => seen[0]!.response.closed);
      assert.deepEqual([transcript(chat)[1], errors], ['assistant: Half (cut off)', []]);
    }
  });
});

describe('an error names its cause, and Retry mends it:', () => {
  fails(
    'a status with a message',
    [json({ error: 'Bad input', details: 'no tools' }, 400)],
    'http',
    /^HTTP 400 .*: Bad input: no tools$/,
  );
  fails(
    'a nested message',
    [json({ error: { message: 'Slow down' } }, 429)],
    'http',
    /^HTTP 429 .*: Slow down$/,
  );
  fails(
    'a list of details',
    [json({ detail: [{ msg: 'missing' }] }, 422)],
    'http',
    /^HTTP 422 .*"msg":"missing"/,
  );
  fails(
    'plain text, cut short',
    [reply(500, 'text/plain', 'Boom'.repeat(1000))],
    'http',
    /^HTTP 500 .*: (Boom){125}$/,
  );
  fails("a proxy's page", [reply(502, 'text/html', '<html>…</html>')], 'http', /^HTTP 502 .*: Bad Gateway$/);
  fails(
    'a connection that is dropped',
    [(response) => response.destroy()],
    'network',
    /^Could not reach http:\/\/127\.0\.0\.1/,
  );
  fails(
    'a page',
    [reply(200, 'text/html', '<h1>Sign in</h1>')],
    'not-event-stream',
    /not an event stream \(text\/html\): <h1>Sign in/,
  );
  fails('JSON', [json({ joinToken: 'x' })], 'not-event-stream', /\(application\/json\): \{"joinToken"/);
  fails('no content', [(response) => response.writeHead(204).end()], 'not-event-stream', /it is empty/);
  fails('an empty stream', [stream('')], 'incomplete-run', /ended before the agent had finished/);
  fails(
    "the agent's own error",
    [stream(toSse([{ type: 'RUN_ERROR', message: 'Out of credit' }]))],
    'run-failed',
    /^Out of credit$/,
  );
  fails(
    'a runtime that refuses',
    [json({ error: 'Expired' }, 401), json({}, 404)],
    'http',
    /^HTTP 401 .*: Expired$/,
    atRuntime,
  );
  fails(
    'a single-route runtime that refuses',
    [json({}, 405), json({ error: 'Expired' }, 401)],
    'http',
    /^HTTP 401 .*: Expired$/,
    atRuntime,
  );
  fails(
    'a bare agent in place of a runtime',
    [json({}, 404), hello],
    'unsupported-runtime',
    /not a CopilotKit runtime.*agent-url/,
    atRuntime,
  );
  fails(
    'a runtime in intelligence mode',
    [json({ mode: 'intelligence', agents: {} })],
    'unsupported-runtime',
    /"intelligence" mode/,
    atRuntime,
  );

  it('a connection that breaks in a reply, whose text stays', async (t) => {
    const { chat, seen } = await serve(t, [halfway, hello]);
    const sent = chat.send('Hi');
    await until(() => transcript(chat).length === 2);
    seen[0]!.response.destroy();
    await sent;
    assert.match(chat.failure!.message, /^The connection to the agent broke/);
    assert.deepEqual([transcript(chat), seen.length], [['user: Hi', 'assistant: Half (cut off)'], 1]);
    chat.retry();
    await until(() => chat.status === 'idle');
    assert.equal(transcript(chat).at(-1), 'assistant: Hello');
  });

  it('a status, whose response is the cause', async (t) => {
    const { chat, errors } = await serve(t, [json({}, 401)]);
    await chat.send('Hi');
    assert.equal((errors[0]!.cause as Response).status, 401);
  });

  it('headers that cannot be had', async (t) => {
    const { chat, seen } = await serve(t, [], (agentUrl) => ({
      agentUrl,
      headers: () => Promise.reject(new Error('Signed out')),
    }));
    await chat.send('Hi');
    assert.deepEqual([chat.failure?.message, seen.length, transcript(chat)], ['Signed out', 0, ['user: Hi']]);
  });

  it('no agent at all', async () => {
    const { chat } = watch({});
    await chat.send('Hi');
    assert.equal(chat.failure?.code, 'no-agent');
  });
});

describe('a runtime', () => {
  /** Opens a thread, starts a run, stops it, and runs again. */
  async function useEveryRoute(t: TestContext, discovery: Answer[]) {
    const stopped: Answer = (response) => {
      json({ stopped: true })(response);
      served.seen.at(-2)!.response.end(toSse([{ ...FINISHED, outcome: { type: 'cancelled' } }]));
    };
    let token = 0;
    const served = await serve(t, [...discovery, stream(''), halfway, stopped, hello], (url) => ({
      runtimeUrl: `${url}/api/?key=1`,
      agentId: 'a/b',
      headers: () => ({ 'x-token': `${token++}` }),
    }));
    const { chat, seen, errors } = served;
    chat.openThread('t 1');
    void chat.send('Hi');
    await until(() => transcript(chat).length === 2);
    chat.stop();
    await chat.send('Again');
    assert.deepEqual([transcript(chat).at(-1), errors], ['assistant: Hello', []]);
    seen.forEach(({ headers }, i) => assert.equal(headers['x-token'], `${i}`));
    return seen;
  }

  it('with many routes is asked for its info once', async (t) => {
    const seen = await useEveryRoute(t, [info]);
    assert.deepEqual(
      seen.map(({ route }) => route),
      [
        'GET /api/info?key=1',
        ...['connect', 'run', 'stop/t%201', 'run'].map((action) => `POST /api/agent/a%2Fb/${action}?key=1`),
      ],
    );
    assert.deepEqual(seen[3]!.body, { runId: seen[2]!.body.runId });
  });

  it('with a single route gets envelopes', async (t) => {
    const seen = (await useEveryRoute(t, [json({}, 405), info])).slice(1);
    assert(seen.every(({ route }) => route === 'POST /api/?key=1'));
    const params = { agentId: 'a/b' };
    assert.deepEqual(
      seen.map(({ body }) => [body.method, body.params]),
      [
        ['info', undefined],
        ['agent/connect', params],
        ['agent/run', params],
        ['agent/stop', { ...params, threadId: 't 1' }],
        ['agent/run', params],
      ],
    );
  });

  it('that never gave its info is asked again after Stop', async (t) => {
    const { chat, seen } = await serve(t, [() => {}, info, hello], atRuntime);
    void chat.send('Hi');
    await until(() => seen.length);
    chat.stop();
    await chat.run();
    assert.deepEqual(transcript(chat), GREETED);
  });
});

describe('an agent in the page', () => {
  it("may be AG-UI's HttpAgent", async (t) => {
    const { chat, seen } = await serve(
      t,
      [stream(toSse(run(call('c', 't')))), hello, json({ error: 'No' }, 500), halfway, hello],
      (url) => ({ agent: new HttpAgent({ url }) }),
    );
    chat.registry.registerFrontendTool({ name: 't', description: '', handler: () => 'ok' });
    await chat.send('Hi');
    assert.deepEqual(transcript(chat), ['user: Hi', 't {} -> ok', 'assistant: Hello']);
    await chat.run();
    assert.match(chat.failure!.message, /500/);
    void chat.run();
    await until(() => transcript(chat).length === 4);
    chat.stop();
    await until(() => seen[3]!.response.closed);
    await chat.run();
    assert.equal(chat.failure, undefined);
  });

  it('is unsubscribed from on Stop, even one that comes while it subscribes', async () => {
    let subscribed = 0;
    const events = new Observable((subscriber) => {
      subscribed++;
      subscriber.next(STARTED);
      return () => subscribed--;
    });
    const { chat } = watch({ agent: { run: () => events } });
    const heard = new Promise((resolve) => chat.on('event', () => resolve(chat.stop())));
    await Promise.all([chat.send('Hi'), heard]);
    await until(() => subscribed === 0);
  });

  it('shares no object with the chat', async () => {
    const snapshot = { list: [1] };
    const { chat } = watch({
      agent: {
        async *run(input) {
          input.messages[0]!.content = 'Changed';
          yield* run({ type: 'STATE_SNAPSHOT', snapshot });
        },
      },
    });
    await chat.send('Hi');
    snapshot.list.push(2);
    assert.deepEqual([transcript(chat), chat.state], [['user: Hi'], { list: [1] }]);
  });

  it('fails the run with what it throws', async () => {
    const { chat } = watch({ agent: { run: () => assert.fail('No model') } });
    await chat.send('Hi');
    assert.deepEqual([chat.failure?.message, chat.status], ['No model', 'idle']);
  });
});

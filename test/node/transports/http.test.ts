import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { call, FINISHED, run, toSse } from '../wire/events.js';
import { streamOf, transcript, until, watch } from '../wire/harness.js';
import {
  SSE,
  HELLO,
  GREETED,
  reply,
  json,
  stream,
  hello,
  halfway,
  serve,
  atRuntime,
  fails,
  type Answer,
} from './support.js';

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

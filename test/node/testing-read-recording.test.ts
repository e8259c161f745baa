import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { readRecording, ScriptedAgent } from '../../src/testing/index.js';

describe('readRecording', () => {
  const events = [
    { type: 'RUN_STARTED', threadId: 'then', runId: 'then' },
    { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: ' Tromsø 🙂 ' },
    { type: 'RUN_FINISHED', threadId: 'then', runId: 'then' },
  ];
  const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
  const headers = 'HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n\r\n';

  const meter = '\r100   186    0   184  100     2    130      1  0:00:02  0:00:01  0:00:01   131';
  const verbose =
    'Note: Unnecessary use of -X or --request, POST is already inferred.\n' +
    '  % Total    % Received % Xferd  Average Speed   Time    Time     Time  Current\n' +
    '                                 Dload  Upload   Total   Spent    Left  Speed\n' +
    '\r  0     0    0     0    0     0      0      0 --:--:-- --:--:-- --:--:--     0*   Trying 127.0.0.1:8000...\n' +
    '< HTTP/1.1 200 OK\r\n< \r\n{ [63 bytes data]\n';
  const closing = `${meter}${meter}\n* Connection #0 to host 127.0.0.1 left intact\n`;

  const forms = {
    'from curl -v -N, with its progress meter': verbose + body.replaceAll('data:', `${meter}data:`) + closing,
    'from curl -v, with its last lines inside an event': verbose + body.replace('Trom', `Trom${closing}`),
    'as it was sent': body,
    'with headers': headers + body,
    'after redirects and challenges': `HTTP/1.1 100 Continue\r\n\r\nHTTP/2 307 \r\nlocation: /a\r\n\r\nHTTP/2 401\r\n\r\n${headers}${body}`,
    'from curl -v': `* Connected\n> POST / HTTP/1.1\n>\n} [9 bytes data]\n< HTTP/1.1 200 OK\n< date: today\n<\n${body}* Closed`,
    'with CRLF': body.replaceAll('\n', '\r\n'),
    'with a byte order mark': `\uFEFF${body}`,
    'without the final blank line': body.trimEnd(),
    'indented and padded': body.replace(/^/gm, '    ').replace(/$/gm, ' '),
    'with comments, names, ids and [DONE]': `: hello\n\n${body.replaceAll('data:', 'event: message\nid: 1\ndata:')}data: [DONE]\n\n`,
    'with an event over several lines': body.replace(',', ',\ndata: '),
    'as UTF-8 bytes': new TextEncoder().encode(`\uFEFF${body}`).buffer,
    'as UTF-16 from PowerShell': Buffer.from(`\uFEFF${headers}${body}`, 'utf16le'),
  };
  for (const [form, recording] of Object.entries(forms)) {
    it(`reads a stream ${form}`, () => assert.deepEqual(readRecording(recording), [{ events }]));
  }

  const faults = {
    'an empty file': ['\n', /holds no events/],
    'a refused request': ['HTTP/2 401\nserver: x\n\n{"error":"No key"}', /Line 1 .*HTTP\/2 401.*No key/],
    'a page of HTML': [`${headers}<!doctype html>`, /Line 4 .*<!doctype html>.* not part of an event stream/],
    'a cut-off event': [body.slice(0, -9), /Line 5 .*not valid JSON.*cut off/s],
    'a wrapped line': [body.replace('"delta"', '\n"delta"'), /Line 4 .*wrapped/],
    'events run together': [body.replaceAll('\n\n', '\n'), /Line 1 .*blank line between events/s],
    'another protocol': ['\ndata: {"choices":[]}', /Line 2 .*has no "type"/],
    'UTF-16 read as UTF-8': [Buffer.from(`\uFEFF${body}`, 'utf16le').toString(), /Line 1 .*not UTF-8/],
  };
  for (const [fault, [recording, message]] of Object.entries(faults)) {
    it(`explains ${fault}`, () =>
      assert.throws(() => readRecording(recording), { name: 'SyntaxError', message }));
  }

  it('gives one reply for each run, a lone error included', () => {
    const runs = readRecording(
      `${headers}${body}data: {"type":"RUN_ERROR","message":"No."}\n\n${headers}${body}`,
    );
    assert.deepEqual(
      runs.map((run) => run.events.length),
      [3, 1, 3],
    );
  });

  it("replays with the request's ids, and adds no missing end", async () => {
    const agent = new ScriptedAgent(readRecording(body.slice(0, body.lastIndexOf('data:'))));
    const replayed = [];
    const input = { threadId: 'thread', runId: 'run', messages: [], tools: [], context: [] };
    for await (const event of agent.run(input)) replayed.push(event);
    assert.deepEqual(replayed, [{ type: 'RUN_STARTED', threadId: 'thread', runId: 'run' }, events[1]]);
  });
});

describe('readRecording, given a HAR file', () => {
  const input = { threadId: 'thread', runId: 'run', messages: [{ id: 'u', role: 'user', content: 'Hi' }] };
  const event = { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'Tromsø' };
  const text = `data: ${JSON.stringify(event)}\n\n`;
  const entry = (content, { url = '/agent', body = input, status = 200, ...rest } = {}) => ({
    request: { url, postData: { text: JSON.stringify(body) } },
    response: { status, content: { mimeType: 'text/event-stream', ...content } },
    ...rest,
  });
  const page = {
    request: { url: '/' },
    response: { status: 200, content: { mimeType: 'text/html', text: '<p>' } },
  };
  const har = (...entries) => JSON.stringify({ log: { entries: [page, ...entries] } }, null, 2);
  const eventsIn = (file) => readRecording(file).map((run) => run.events);

  it('reads each run, in any of the ways that browsers store a stream', () => {
    const file = har(
      entry({ text }),
      entry({ text: Buffer.from(text).toString('base64'), encoding: 'base64' }),
      entry({}, { _eventSourceMessages: [{ data: JSON.stringify(event) }] }),
      entry({ text }, { body: { method: 'agent/run', body: input } }),
    );
    assert.deepEqual(eventsIn(`\uFEFF${file}`), [[event], [event], [event], [event]]);
  });

  it('reads a runtime’s replay of the thread only where there is no run', () => {
    const connect = entry({ text }, { url: '/runtime/agent/default/connect' });
    assert.deepEqual(eventsIn(har(connect, entry({ text }))), [[event]]);
    assert.deepEqual(eventsIn(har(connect)), [[event]]);
  });

  it('reads a refused request as a failed run', () => {
    const refused = entry({ mimeType: 'text/plain', text: 'Down' }, { status: 500 });
    assert.deepEqual(eventsIn(har(refused)), [[{ type: 'RUN_ERROR', message: 'HTTP 500 Down' }]]);
  });

  it('says why it finds nothing to play', () => {
    assert.throws(() => readRecording(har()), /no run of an agent among its 1 requests/);
    assert.throws(() => readRecording(har(entry({}))), /from \/agent has no content/);
    assert.throws(
      () => readRecording(har(entry({ text: text.slice(0, 20) }))),
      /from \/agent cannot be read.*Line 1/,
    );
  });
});

describe('a ScriptedAgent with recorded runs', () => {
  it('does not spend a run of the conversation on an MCP app’s request', async () => {
    const saved = ['reasoning', 'mcp-proxy-tools-call'].map((name) =>
      readFileSync(`test/fixtures/recordings/${name}.sse`),
    );
    const agent = new ScriptedAgent(readRecording(Buffer.concat(saved)));
    const fromApp = { __proxiedMCPRequest: { method: 'tools/call', params: { name: 'get-time' } } };
    async function lastEvent(forwardedProps) {
      let last;
      for await (const event of agent.run({ messages: [], forwardedProps })) last = event;
      return last;
    }
    assert.match((await lastEvent(fromApp)).message, /no answer .* tools\/call get-time/);
    assert.equal((await lastEvent({})).type, 'RUN_FINISHED');
    assert.ok((await lastEvent(fromApp)).result);
  });
});

import assert from 'node:assert/strict';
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

  const forms = {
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

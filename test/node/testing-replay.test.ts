import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { leafParts } from '../../src/core/view-model/leaf-parts.js';
import { Conversation } from '../../src/headless/index.js';
import { readRecording, Recorder, Replay, ScriptedAgent } from '../../src/testing/index.js';
import { nextTask, viewOf } from '../support/replay.js';

const fixture = (name) => readFileSync(`test/fixtures/recordings/${name}.sse`, 'utf8');
const texts = (chat) => chat.turns.map((turn) => turn.text);
const parts = (chat, type) =>
  chat.turns.flatMap((turn) => leafParts(turn.parts)).filter((part) => part.type === type);
const stream = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const respondWith = (body) => new Response(body, { headers: { 'content-type': 'text/event-stream' } });

async function record(options, converse) {
  const live = new Conversation(options);
  const recorder = new Recorder(live);
  await converse(live);
  return { live, file: recorder.save() };
}

async function replay(file, chat = new Conversation(), options?) {
  await new Replay(chat, file, options).play();
  return chat;
}

function chatWithTool(handler, options?) {
  const chat = new Conversation(options);
  chat.registry.registerFrontendTool({ name: 'save', handler });
  return chat;
}

const greeting = () =>
  record({ agent: new ScriptedAgent(['Hei frå Tromsø 🙂\r\nHa det']) }, (chat) => chat.send('Blåbær?\nJa'));

describe('Recorder', () => {
  it('saves no headers, cookies, context or forwarded props, even where the server repeats them', async () => {
    const fetch = async (_url, { body, headers }) => {
      const input = JSON.parse(body);
      const response = respondWith(
        stream([
          { type: 'RUN_STARTED', input },
          { type: 'RAW', event: { config: { headers, input } } },
          {
            type: 'TEXT_MESSAGE_CHUNK',
            messageId: input.runId,
            delta: 'Hello',
            rawEvent: { headers, input },
          },
          { type: 'RUN_FINISHED' },
        ]),
      );
      response.headers.set('set-cookie', 'session=SECRET');
      return response;
    };
    const options = {
      agentUrl: '/agent',
      fetch,
      headers: { authorization: 'SECRET', cookie: 'SECRET' },
      forwardedProps: { key: 'SECRET' },
    };
    const { live, file } = await record(options, async (chat) => {
      chat.registry.addContext({ description: 'Account', value: 'SECRET' });
      await chat.send('Hi');
      await chat.run({ forwardedProps: { once: 'SECRET' } });
    });
    assert.doesNotMatch(file, /SECRET|forwardedProps|headers|cookie/);
    assert.deepEqual(viewOf(await replay(file)), viewOf(live));
  });

  it('saves a refused request with its status, and nothing else of the response', async () => {
    const fetch = async () => new Response('Down', { status: 500, headers: { 'x-trace': 'SECRET' } });
    const { live, file } = await record({ agentUrl: '/agent', fetch }, (chat) => chat.send('Hi'));
    assert.doesNotMatch(file, /SECRET/);
    const replayed = await replay(file);
    assert.equal(replayed.failure.code, 'http');
    assert.deepEqual(viewOf(replayed), viewOf(live));
  });

  it('records an AI SDK route, and replays it in a chat that knows nothing of that protocol', async () => {
    const chunks = [
      { type: 'start' },
      { type: 'tool-input-available', toolCallId: 'c', toolName: 'search', input: { query: 'Oslo' } },
      { type: 'tool-output-available', toolCallId: 'c', output: { hits: 2 } },
      { type: 'text-start', id: 't' },
      { type: 'text-delta', id: 't', delta: 'Found two' },
      { type: 'text-end', id: 't' },
      { type: 'finish' },
    ];
    const options = { agentUrl: '/chat', protocol: 'ai-sdk', fetch: async () => respondWith(stream(chunks)) };
    const { live, file } = await record(options, async (chat) => {
      await chat.send('Search');
      await chat.regenerate();
    });
    assert.deepEqual(texts(live), ['Search', 'Found two']);
    assert.deepEqual(viewOf(await replay(file)), viewOf(live));
  });

  it('begins with what the chat already holds, and ends at stop()', async () => {
    const live = new Conversation({ agent: new ScriptedAgent(['One', 'Two', 'Three']) });
    await live.send('First');
    const recorder = new Recorder(live);
    await live.send('Second');
    recorder.stop();
    await live.send('Third');
    assert.deepEqual(texts(await replay(recorder.save())), ['First', 'One', 'Second', 'Two']);
  });

  it('keeps the history that a runtime gave', async () => {
    const fetch = async (url) => {
      if (url.endsWith('/info'))
        return Response.json(JSON.parse(readFileSync('test/fixtures/recordings/info.json', 'utf8')));
      return respondWith(
        url.endsWith('/connect') ? fixture('server-tool') : stream([{ type: 'RUN_ERROR', message: 'No' }]),
      );
    };
    const { live, file } = await record({ runtimeUrl: '/runtime', fetch }, async (chat) => {
      chat.openThread('server-tool');
      await chat.send('And then?');
    });
    assert.equal(live.turns.length >= 3, true);
    assert.deepEqual(texts(await replay(file)), texts(live));
  });

  it('holds a message that waited for its upload, with the file’s URL', async () => {
    const upload = async () => ({ url: 'https://files.example/notes' });
    const { live, file } = await record({ agent: new ScriptedAgent(['Read']), upload }, async (chat) => {
      void chat.attach([new File(['Private notes'], 'notes.txt')]);
      await chat.send('Look');
    });
    const replayed = await replay(file);
    assert.equal(parts(replayed, 'file')[0].file.source.value, 'https://files.example/notes');
    assert.deepEqual(viewOf(replayed), viewOf(live));
  });

  it('follows the person from thread to thread, and back', async () => {
    const { live, file } = await record({ agent: new ScriptedAgent(['A', 'B', 'C']) }, async (chat) => {
      const first = chat.threadId;
      await chat.send('a');
      chat.newThread();
      await chat.send('b');
      chat.openThread(first);
      await nextTask();
      await chat.send('c');
    });
    assert.deepEqual(texts(live), ['a', 'A', 'c', 'C']);
    assert.deepEqual(viewOf(await replay(file)), viewOf(live));
  });
});

describe('Replay', () => {
  it('stops after each act and event, and then leaves the chat to its own agent', async () => {
    const { file } = await record({ agent: new ScriptedAgent(['Two words']) }, (chat) => chat.send('Hi'));
    const chat = new Conversation({ agent: new ScriptedAgent(['Live again']) });
    const player = new Replay(chat, file);
    const seen = new Set();
    while (!player.done) {
      await player.step();
      seen.add(texts(chat).filter(Boolean).join('|'));
    }
    assert.deepEqual([...seen].filter(Boolean), ['Hi', 'Hi|Two', 'Hi|Two words']);
    await chat.send('More');
    assert.equal(texts(chat).at(-1), 'Live again');
  });

  it('gives a handler’s recorded result, and runs the handler only when asked to', async () => {
    const live = chatWithTool(() => 'Then', { agent: new ScriptedAgent([[{ tool: 'save' }], 'Saved']) });
    const recorder = new Recorder(live);
    await live.send('Save it');
    const results = [];
    for (const runHandlers of [false, true]) {
      const chat = await replay(
        recorder.save(),
        chatWithTool(() => 'Now'),
        { runHandlers },
      );
      results.push(parts(chat, 'toolCall')[0].result);
    }
    assert.deepEqual(results, ['Then', 'Now']);
  });

  it('approves, declines and takes a grant back, in a chat that lacks the tool', async () => {
    const call = [{ tool: 'remove', args: { count: 9 } }];
    const live = new Conversation({ agent: new ScriptedAgent([call, call, call, 'Done']) });
    const options = { needsApproval: () => 'It is for good.', allowEdit: true, allowAlways: true };
    live.registry.registerFrontendTool({
      name: 'remove',
      handler: ({ count }) => `Removed ${count}`,
      ...options,
    });
    const recorder = new Recorder(live);
    await live.send('Tidy up');
    parts(live, 'toolCall')[0].approval.decline('Not yet');
    await nextTask();
    await parts(live, 'toolCall')[1].approval.approve({ args: { count: 2 }, always: true });
    await nextTask();
    parts(live, 'toolCall')[2].revokeGrant();

    const chat = await replay(recorder.save());
    const outcomes = parts(chat, 'toolCall').map(({ error, result }) => error?.reason ?? result);
    assert.deepEqual(outcomes, ['declined', 'Removed 2', 'Removed 9']);
    assert.deepEqual(viewOf(chat), viewOf(live));
  });

  it('answers an interrupt that was answered in time, long after it has expired', async (t) => {
    const interrupt = { expiresAt: new Date(Date.now() + 60_000).toISOString() };
    const { file } = await record(
      { agent: new ScriptedAgent([[{ interrupt }], 'In time']) },
      async (chat) => {
        await chat.send('Ask me');
        parts(chat, 'interrupt')[0].resolve('Yes');
        await nextTask();
      },
    );
    const { now } = Date;
    t.mock.method(Date, 'now', () => now() + 3_600_000);
    assert.equal(parts(await replay(file), 'interrupt')[0].outcome, 'answered');
  });

  it('says where the chat leaves the recording', async () => {
    const live = chatWithTool(() => 'Done', { agent: new ScriptedAgent([[{ tool: 'save' }], 'Saved']) });
    const recorder = new Recorder(live);
    await live.send('Save it');
    const chat = chatWithTool(() => 'Done', { maxFollowUps: 0 });
    await assert.rejects(
      replay(recorder.save(), chat),
      /entry \d+ .*the chat is idle, and did not ask for a run/,
    );
  });

  it('answers an interrupt between two saved streams as the second one’s request did', async () => {
    const chat = await replay(fixture('interrupt-1') + fixture('interrupt-2'));
    const [{ status, payload }] = parts(chat, 'interrupt');
    assert.deepEqual({ status, payload }, { status: 'resolved', payload: { approved: true } });
    assert.deepEqual(
      chat.turns.flatMap((turn) => turn.parts.map((part) => part.type)),
      ['text', 'toolCall', 'interrupt', 'text'],
    );
  });

  it('answers a question, and runs a handler, between saved streams', async () => {
    const chat = new Conversation();
    chat.registry.registerHumanInTheLoop({ name: 'confirm_action', render: () => '' });
    await replay(fixture('hitl-1') + fixture('hitl-2'), chat);
    const [{ result, error }] = parts(chat, 'toolCall');
    assert.deepEqual({ result, error }, { result: '{"approved":true}', error: undefined });
    assert.match(texts(chat).at(-1), /Tool said/);
  });
});

describe('a saved file', () => {
  const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const forms = {
    'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
    'with CR': (text) => text.replaceAll('\n', '\r'),
    'with a byte order mark, as text': (text) => `\uFEFF${text}`,
    'with a byte order mark, as bytes': (text) => Buffer.from(`\uFEFF${text}`),
    'as UTF-16 LE with CRLF': (text) => utf16(text.replaceAll('\n', '\r\n')),
    'as UTF-16 BE': (text) => utf16(text).swap16(),
    'formatted by an editor': (text) => JSON.stringify(JSON.parse(text), null, '\t'),
  };
  for (const [form, rewrite] of Object.entries(forms)) {
    it(`plays like a clean one ${form}`, async () => {
      const { live, file } = await greeting();
      assert.deepEqual(viewOf(await replay(rewrite(file))), viewOf(live));
    });
  }

  const faults = {
    'cut off': [(text) => text.slice(0, -20), /not valid JSON.*cut off/s],
    'from a later release': [(text) => text.replace('"version":1', '"version":2'), /has version 2/],
    'with an unknown entry': [(text) => text.replace('"thread"', '"tread"'), /Entry 1 .*no known "type"/],
    'with a missing field': [(text) => text.replace('"args"', '"arguments"'), /Entry \d .*array "args"/],
    'that names another method': [
      (text) => text.replace('"send"', '"clearThreads"'),
      /unknown act "clearThreads"/,
    ],
    'in a Windows code page': [(text) => Buffer.from(text, 'latin1'), /not UTF-8/],
  };
  for (const [fault, [rewrite, message]] of Object.entries(faults)) {
    it(`is refused with the cause: ${fault}`, async () => {
      const { file } = await greeting();
      assert.throws(() => new Replay(new Conversation(), rewrite(file)), { name: 'SyntaxError', message });
    });
  }

  it('gives its runs to a ScriptedAgent', async () => {
    const { live, file } = await greeting();
    const chat = new Conversation({ agent: new ScriptedAgent(readRecording(file)) });
    await chat.send('Something else');
    assert.equal(texts(chat)[1], texts(live)[1]);
  });
});

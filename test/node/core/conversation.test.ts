import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { listen, textRun } from '../../support/servers.js';
import { describe as line, render, rest, start, until } from './harness.js';
import { json } from 'node:stream/consumers';

const pause = { pause: true };
const ask = { name: 'ask', description: 'Asks.', render };
const assistant = (id, ...calls) => ({
  id,
  role: 'assistant',
  toolCalls: calls.map(([id, name]) => ({ id, type: 'function', function: { name, arguments: '{}' } })),
});

describe('the queue', () => {
  it('holds messages while the chat runs, and sends each in a turn of its own', async () => {
    const { chat, agent, sent } = start([[pause, 'A'], 'B', 'C']);
    const order = [];
    const turns = ['1', '2', '3'].map((text) => chat.send(text).then(() => order.push(text)));
    await agent.paused();
    assert.deepEqual(
      [chat.queued.map(({ text }) => text), chat.messages.map(line)],
      [['2', '3'], ['user: 1']],
    );
    agent.resume();
    await Promise.all(turns);
    assert.deepEqual(sent(2), ['user: 1', 'assistant: A', 'user: 2', 'assistant: B', 'user: 3']);
    assert.deepEqual(order, ['1', '2', '3']);
  });

  for (const [what, act] of Object.entries({
    'a stop': ({ chat }) => chat.stop(),
    'a failure': ({ agent }) => agent.resume(),
    'a switch to another thread and back': ({ chat }) => {
      const { threadId } = chat;
      chat.newThread();
      assert.equal(chat.draft.text, '');
      chat.openThread(threadId);
    },
  })) {
    it(`goes back to the composer after ${what}`, async () => {
      const { chat, agent } = start([[pause, { error: 'No' }]]);
      const turns = ['1', '2', '3'].map((text) => chat.send(text));
      await agent.paused();
      act({ chat, agent });
      await Promise.all(turns);
      assert.deepEqual(
        [chat.draft.text, chat.queued.map(({ text }) => text), agent.requests.length],
        ['2\n\n3', [], 1],
      );
    });
  }

  it('waits behind a question, and keeps its order when a message is sent past that', async () => {
    const { chat, registry, sent } = start([[{ tool: 'ask', id: 'c1' }], 'ok']);
    registry.registerHumanInTheLoop(ask);
    const first = chat.send('1');
    void chat.send('2');
    await first;
    assert.deepEqual([chat.status, chat.queued.map(({ text }) => text)], ['waiting', ['2']]);
    await chat.send('3');
    assert.deepEqual(sent(1).slice(3), ['user: 2', 'user: 3']);
  });
});

describe('send', () => {
  it('ignores a blank message, and refuses what is no message', async () => {
    const { chat, agent } = start([]);
    await chat.send('  \n');
    await assert.rejects(chat.send({ text: 'hi' }), /string or an array/);
    await assert.rejects(chat.send([{ type: 'image' }]), /Part 0/);
    assert.equal(agent.requests.length, 0);
  });

  it('refuses an attachment past the limit by name, and gives the rest back', async () => {
    const { chat, agent, errors } = start(['ok']);
    const file = (bytes) => ({
      type: 'document',
      source: { type: 'data', mimeType: 'text/plain', value: Buffer.alloc(bytes).toString('base64') },
      metadata: { filename: 'big.txt' },
    });
    await chat.send([{ type: 'text', text: 'Read this' }, file(20 * 2 ** 20 + 1)]);
    assert.deepEqual(
      [errors[0].code, chat.draft.text, agent.requests.length],
      ['attachment-refused', 'Read this', 0],
    );
    assert.match(errors[0].message, /big\.txt/);
    await chat.send([file(20 * 2 ** 20)]);
    assert.equal(agent.requests.length, 1);
  });

  it('names the missing agent, and works once there is one', async () => {
    const { chat, agent, errors, sent } = start(['ok'], { agent: undefined });
    await chat.send('hi');
    assert.equal(errors[0].code, 'no-agent');
    chat.configure({ agent });
    chat.retry();
    await rest(chat);
    assert.deepEqual(sent(0), ['user: hi']);
  });

  it("gives a run's own forwarded props to that run only", async () => {
    const { chat, agent, registry } = start([[{ tool: 't' }], 'ok'], { forwardedProps: { a: 1 } });
    registry.registerFrontendTool({ name: 't', handler() {} });
    await chat.run({ forwardedProps: { b: 2 } });
    assert.deepEqual(
      agent.requests.map(({ forwardedProps }) => forwardedProps),
      [{ a: 1, b: 2 }, { a: 1 }],
    );
  });
});

it('asks for headers on every request, and keeps an answer through a 401', async (t) => {
  let valid = 'first';
  const histories = [];
  const server = await listen(async (request, response) => {
    const input = await json(request);
    if (request.headers.authorization !== valid)
      return response.writeHead(401).end('{"error":"Token expired"}');
    histories.push(input.messages.map(line));
    const events = textRun(input, 'ok');
    if (histories.length === 1)
      events[1] = { type: 'TOOL_CALL_CHUNK', toolCallId: 'c1', toolCallName: 'ask', delta: '{}' };
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
  });
  t.after(server.close);
  let token = 'first';
  const headers = async () => ({ authorization: token });
  const { chat, registry, props, errors } = start([], { agent: undefined, agentUrl: server.url, headers });
  registry.registerHumanInTheLoop(ask);
  await chat.send('go');
  valid = 'second';
  await props('c1').respond('yes');
  await rest(chat);
  assert.match(errors[0].message, /HTTP 401.*Token expired/);
  assert.equal(errors[0].cause.status, 401);
  token = 'second';
  chat.retry();
  await rest(chat);
  assert.deepEqual(histories[1], ['user: go', 'call c1', 'c1 = yes']);
});

describe('messages and state', () => {
  it('keep the identity of what did not change', async () => {
    const { chat } = start(['A', 'B']);
    await chat.send('1');
    const before = chat.messages;
    assert.equal(chat.messages, before);
    await chat.send('2');
    assert.equal(before.length, 2);
    assert.equal(chat.messages[1], before[1]);
  });

  it('follow each delta without looking at the rest of the thread', async (t) => {
    const { chat, agent } = start([
      [{ text: ['A', pause, 'B', pause] }, { tool: 't', args: ['{"a', pause, '":1}', pause] }],
    ]);
    chat.messages = [assistant('old', ['c0', 't'])];
    void chat.send('go');
    for (const read of [({ content }) => content, ({ toolCalls }) => toolCalls[0].function.arguments]) {
      await agent.paused();
      const before = chat.messages;
      const looks = t.mock.getter(chat.call('c0'), 'wire');
      agent.resume();
      await agent.paused();
      await until(() => chat.messages !== before);
      assert.match(`${read(before.at(-1))} ${read(chat.messages.at(-1))}`, /^(A AB|{"a {"a":1})$/);
      assert.deepEqual([looks.mock.callCount(), chat.messages[0] === before[0]], [0, true]);
      looks.mock.restore();
      agent.resume();
    }
  });

  it('ignore a value that was handed out, however late it comes back', async () => {
    const { chat, agent } = start([[{ state: { n: 1 } }, { text: ['A', pause, 'B'] }]]);
    const { messages, state } = chat;
    const turn = chat.send('go');
    await agent.paused();
    chat.messages = messages;
    chat.state = state;
    agent.resume();
    await turn;
    assert.deepEqual([chat.messages.map(line), chat.state], [['user: go', 'assistant: AB'], { n: 1 }]);
  });

  it("are replaced by any other value, which stops the run and leaves the host's objects alone", async () => {
    const { chat, agent, sent } = start([
      [pause],
      [{ statePatch: [{ op: 'add', path: '/list/-', value: 1 }] }],
    ]);
    const state = Object.freeze({ list: Object.freeze([]) });
    void chat.send('go');
    await agent.paused();
    chat.messages = Object.freeze([Object.freeze({ id: 'u', role: 'user', content: 'Earlier' })]);
    chat.state = state;
    assert.equal(chat.status, 'idle');
    await chat.send('next');
    assert.deepEqual(sent(1), ['user: Earlier', 'user: next']);
    assert.deepEqual([agent.requests[1].state, chat.state], [{ list: [] }, { list: [1] }]);
  });

  it('refuse a malformed history by its index, and keep the old one', async () => {
    const { chat } = start(['A']);
    await chat.send('1');
    assert.throws(() => (chat.messages = [{ id: 'x', role: 'bot' }]), /Message 0/);
    assert.throws(() => (chat.messages = 'hello'), /array/);
    assert.equal(chat.messages.length, 2);
  });

  it('are told when a message is added or finished, not for each delta', async () => {
    const { chat } = start(['word '.repeat(200)]);
    let told = 0;
    chat.on('messages', () => told++);
    await chat.send('go');
    assert.ok(told >= 2 && told <= 4, `told ${told} times`);
  });
});

describe('restored history', () => {
  const history = [
    { id: 'u0', role: 'user', content: 'before' },
    assistant('a0', ['old', 'ask']),
    { id: 'u1', role: 'user', content: 'go' },
    assistant('a1', ['c1', 'ask'], ['c2', 't']),
  ];

  it('runs no handler, and its last questions come alive when their tool registers', async () => {
    const { chat, agent, registry, props, sent } = start(['ok']);
    chat.retain();
    chat.messages = history;
    await rest(chat);
    assert.deepEqual([chat.status, props('c1').status], ['idle', 'complete']);
    registry.registerHumanInTheLoop(ask);
    registry.registerFrontendTool({ name: 't', handler: () => assert.fail() });
    await rest(chat);
    assert.deepEqual([chat.status, agent.requests.length], ['waiting', 0]);
    assert.deepEqual([props('old').error.kind, props('c2').error.kind], ['cancelled', 'cancelled']);
    await props('c1').respond('yes');
    await rest(chat);
    assert.deepEqual(sent(0).slice(-2), ['c1 = yes', 'c2 = Cancelled: The tool was not run.']);
  });

  it('opens no question once a request has been made', async () => {
    const { chat, registry } = start(['ok']);
    chat.messages = history;
    await chat.run();
    registry.registerHumanInTheLoop(ask);
    await rest(chat);
    assert.equal(chat.status, 'idle');
  });
});

// Ten times the input may take twelve times the work.
import assert from 'node:assert/strict';
import { Session } from 'node:inspector/promises';
import { after, describe, it } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { Conversation } from '../../src/headless/index.js';
import { countWork } from '../support/work.js';
import { rest } from './core/harness.js';
import { hostStore } from './storage/support.js';

const session = new Session();
session.connect();
after(() => session.disconnect());
const workOf = await countWork({ send: (method, parameters) => session.post(method, parameters) }, /\/src\//);

const repeat = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

const run = (events: object[], start = {}) => [
  { type: 'RUN_STARTED', ...start },
  ...events,
  { type: 'RUN_FINISHED' },
];
const text = (messageId: string, delta: string) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId, delta });
const call = (toolCallId: string, toolCallName: string, deltas: string[]) => [
  { type: 'TOOL_CALL_START', toolCallId, toolCallName },
  ...deltas.map((delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId, delta })),
  { type: 'TOOL_CALL_END', toolCallId },
];
const result = (toolCallId: string) => ({ type: 'TOOL_CALL_RESULT', toolCallId, content: 'ok' });
const history = (count: number, prefix = 'm') =>
  repeat(
    count,
    (n) => ({ id: `${prefix}${n}`, role: n % 2 ? 'assistant' : 'user', content: `Message ${n}` }) as const,
  );
const replayOf = (count: number) =>
  repeat(count / 2, (n) => {
    const input = { messages: [{ id: `m${2 * n}`, role: 'user', content: `Message ${2 * n}` }] };
    return run([text(`m${2 * n + 1}`, `Message ${2 * n + 1}`)], { runId: `r${n}`, input });
  }).flat();

/** Each event arrives by itself, as from a slow server. */
function respond(events: object[]): Response {
  const frames = events.map((event) => Buffer.from(`data: ${JSON.stringify(event)}\n\n`));
  return new Response(ReadableStream.from(frames));
}

/** A chat whose agent sends these events, one in each task, and after that only finishes. */
function chatWith(events: object[]): Conversation {
  const replies = [run(events)];
  async function* agent() {
    for (const event of replies.shift() ?? run([])) {
      yield event;
      await tick();
    }
  }
  return new Conversation({ agent: { run: agent } as never });
}

async function replay(count: number, options = {}): Promise<Conversation> {
  const fetch = async (url: string) =>
    url.endsWith('/info') ? Response.json({ agents: { default: {} } }) : respond(replayOf(count));
  const chat = new Conversation({ runtimeUrl: '/runtime', fetch: fetch as never, ...options });
  chat.openThread('thread');
  const release = chat.retain();
  await rest(chat);
  assert.equal(chat.turns.length, count);
  release();
  return chat;
}

function scalesLinearly(name: string, size: number, action: (size: number) => Promise<unknown>): void {
  it(name, async () => {
    const small = await workOf(() => action(size));
    const large = await workOf(() => action(size * 10));
    assert.ok(large > small * 5, `the work does not follow the size: ${small}, then ${large}`);
    assert.ok(large <= small * 12, `${(large / small).toFixed(1)} times the work`);
  });
}

describe('ten times the size takes at most twelve times the work, for', () => {
  for (const needsApproval of [undefined, () => false]) {
    scalesLinearly(
      `handlers that answer at once${needsApproval ? ', after a review' : ''}`,
      100,
      async (count) => {
        const chat = chatWith(repeat(count, (n) => call(`c${n}`, 'act', [`{"n":${n}}`])).flat());
        const order: unknown[] = [];
        chat.registry.registerFrontendTool({
          name: 'act',
          description: '',
          needsApproval,
          handler: ({ n }) => order.push(n),
        });
        await chat.send('Go');
        assert.deepEqual(
          order,
          repeat(count, (n) => n),
        );
      },
    );
  }

  scalesLinearly('server calls in one run', 200, async (count) => {
    const chat = chatWith(
      repeat(count, (n) => [...call(`c${n}`, 'look', [`{"n":${n}}`]), result(`c${n}`)]).flat(),
    );
    await chat.send('Go');
    assert.equal(chat.messages.length, 1 + 2 * count);
  });

  scalesLinearly('keys of arguments, read after every delta', 2000, async (count) => {
    const json = JSON.stringify(Object.fromEntries(repeat(count, (n) => [`key${10_000 + n}`, 0])));
    const chat = chatWith([...call('c', 'look', json.match(/.{1,200}/g)!), result('c')]);
    const seen = new Set<unknown>();
    const parameters = () => (chat.turns.at(-1)?.parts[0] as { parameters?: object })?.parameters;
    chat.on('delta', () => seen.add(parameters()));
    await chat.send('Go');
    assert.ok(seen.size > 20, 'the arguments are live');
    assert.equal(Object.keys(parameters()!).length, count);
  });

  scalesLinearly('a snapshot that renames every message', 200, async (count) => {
    const chat = chatWith([{ type: 'MESSAGES_SNAPSHOT', messages: history(count, 'renamed') }]);
    chat.messages = history(count);
    await chat.run();
    assert.deepEqual(chat.messages, history(count, 'renamed'));
  });

  scalesLinearly('a replay', 200, (count) => replay(count));

  scalesLinearly('a replay over a stored thread', 200, async (count) => {
    const threadStore = hostStore();
    const writer = new Conversation({ threadStore });
    writer.openThread('thread');
    const release = writer.retain();
    await rest(writer);
    writer.messages = history(count);
    release();
    while (!threadStore.calls.includes('save')) await tick();
    await replay(count, { threadStore });
  });
});

it('gives the page a turn among many handlers that answer at once', async () => {
  const chat = chatWith(repeat(300, (n) => call(`c${n}`, 'act', [`{"n":${n}}`])).flat());
  let handled = 0;
  let handledBeforeTurn = 0;
  const handler = (): void => {
    if (!handled) setTimeout(() => (handledBeforeTurn = handled));
    handled++;
  };
  chat.registry.registerFrontendTool({ name: 'act', description: '', handler });
  await chat.send('Go');
  assert.equal(handled, 300);
  assert.ok(handledBeforeTurn > 0 && handledBeforeTurn < 300, `${handledBeforeTurn} ran first`);
});

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { end, FINISHED, start, text } from '../wire/events.js';
import { connect, HALF, REST, settle, useClock, WHOLE } from './support.js';

const BARE = { agentUrl: '/agent' };

describe('a request that goes silent', () => {
  it('is said to be after 30 seconds, before its first event or later, and is still listened to', async (t) => {
    const pass = useClock(t);
    const { chat, ask, rows } = connect(BARE);
    const run = await ask();
    const seen = new Set<string>();
    chat.on('change', () => seen.add(chat.connection));
    for (const events of [HALF, REST]) {
      await pass(29_999);
      assert.equal(chat.connection, 'ok');
      await pass(1);
      assert.deepEqual([chat.connection, chat.status, seen.has('silent')], ['silent', 'running', true]);
      await run.send(events);
    }
    await run.end(FINISHED);
    await pass(60_000);
    assert.deepEqual([rows(), chat.connection], [WHOLE, 'ok']);
  });

  it('is not a slow handler', async (t) => {
    const pass = useClock(t);
    const { chat, ask } = connect(BARE);
    chat.registry.registerFrontendTool({
      name: 'slow',
      description: '',
      handler: () => new Promise(() => {}),
    });
    await (await ask()).end(start('c', 'slow'), end('c'), FINISHED);
    await pass(60_000);
    assert.deepEqual([chat.status, chat.connection], ['running', 'ok']);
  });

  for (const [action, holdsInfo] of [
    ['info', true],
    ['connect', false],
  ] as const) {
    it(`can be stopped and tried again at /${action}`, async (t) => {
      const pass = useClock(t);
      const { chat, open, retry, actions } = connect(undefined, { holdsInfo });
      // The element asks for the runtime's info ahead of each request, as this does.
      chat.beforeRequest(() => chat.info());
      await open('thread');
      await pass(30_000);
      assert.deepEqual([chat.status, chat.connection], ['connecting', 'silent']);
      chat.stop();
      assert.deepEqual([chat.status, chat.connection, chat.stopped], ['idle', 'ok', true]);
      await retry();
      assert.deepEqual([chat.status, actions()], ['connecting', `${action} ${action}`]);
      chat.stop();
    });
  }

  it('does not hold up a new thread', async () => {
    const { chat, open, ask, last } = connect(undefined, { holdsInfo: true });
    chat.beforeRequest(() => chat.info());
    await open('thread');
    chat.newThread();
    await (await ask()).answer(Response.json({ agents: {} }));
    assert.equal(last().action, 'run');
  });
});

describe('a stream that stays open after its run', () => {
  it('shows a second run that begins a moment later', async (t) => {
    const pass = useClock(t);
    const { chat, ask, rows } = connect(BARE);
    const stream = await ask();
    await stream.send(HALF, REST, FINISHED);
    await pass(1500);
    await stream.end({ type: 'RUN_STARTED', runId: 'second' }, text('n', 'More'), FINISHED);
    assert.deepEqual([rows(), chat.status], [[...WHOLE, 'assistant: More'], 'idle']);
  });
});

describe("an error's response", () => {
  it('is read only up to a small limit', async () => {
    let pieces = 0;
    const body = new ReadableStream({
      pull(controller) {
        pieces++;
        controller.enqueue(Buffer.from('x'.repeat(1024)));
      },
    });
    const { chat, ask } = connect(BARE);
    await (await ask()).answer(new Response(body, { status: 503 }));
    assert.match(chat.failure!.message, /^HTTP 503 from \/agent: x{500}$/);
    assert.ok(pieces < 20, `${pieces} KiB were read`);
  });

  it('is not waited for if its body never ends', async (t) => {
    const pass = useClock(t);
    const body = new ReadableStream({ start: (controller) => controller.enqueue(Buffer.from('Down')) });
    const { chat, ask } = connect(BARE);
    await (await ask()).answer(new Response(body, { status: 503 }));
    await pass(2000);
    assert.equal(chat.failure?.message, 'HTTP 503 from /agent: Down');
  });

  for (const [value, retryAt] of [
    ['20', 20_000],
    ['Thu, 01 Jan 1970 00:05:00 GMT', 300_000],
    ['soon', undefined],
  ] as const) {
    it(`says when to try again, for Retry-After: ${value}`, async (t) => {
      useClock(t);
      const { chat, ask, errors } = connect(BARE);
      await (await ask()).answer(new Response('', { status: 429, headers: { 'retry-after': value } }));
      await settle();
      assert.deepEqual([chat.failure?.retryAt, errors[0].retryAt], [retryAt, retryAt]);
    });
  }
});

import assert from 'node:assert/strict';
import { beforeEach, describe, it } from 'node:test';
import { MemoryStore } from '../../src/storage/memory.js';
import {
  askApproval,
  call,
  CUT,
  HANG,
  output,
  reply,
  type Reply,
  step,
  text,
  toResponse,
} from './support/ai-sdk-route.js';
import { openChat, until } from './support/chat.js';
import { model, serve, shop } from './support/services.js';

const { GET, POST } = await import('./examples/ai-sdk-resume.js');

const requests: string[] = [];
const origin = await serve((request) => {
  const { pathname, search } = new URL(request.url);
  requests.push(`${request.method} ${pathname}${search}`);
  return request.method === 'POST' ? POST(request) : GET(pathname.split('/')[3]!);
});
const options = { protocol: 'ai-sdk', agentUrl: `${origin}/api/chat`, resume: true, persist: true } as const;

function load(threadId: string, store: MemoryStore, overrides = {}) {
  const page = openChat({ ...options, ...overrides }, store);
  return { ...page, leave: page.load(threadId) };
}

describe('resuming an AI SDK route after a reload', () => {
  beforeEach(() => {
    requests.length = 0;
    model.requests.length = 0;
    shop.actions.length = 0;
  });

  it('shows the one whole reply, and the model is asked once', async () => {
    const store = new MemoryStore();
    const first = load('mid-reply', store);
    void first.chat.send('count');
    await until(() => first.chat.turns[1]?.text);
    await first.leave();

    const second = load('mid-reply', store);
    await until(() => second.chat.status === 'idle' && second.transcript()[1]?.endsWith('20 '));
    const numbers = Array.from({ length: 20 }, (_, i) => `${i + 1} `).join('');
    assert.deepEqual(second.transcript(), ['user: count', `assistant: ${numbers}`]);
    assert.deepEqual([second.errors, second.warnings, second.chat.turns[1]!.interrupted], [[], [], false]);
    assert.equal(model.requests.length, 1);
    assert.equal(requests.at(-1), 'GET /api/chat/mid-reply/stream');
  });

  it('does not read a reply again that it has in full', async () => {
    const store = new MemoryStore();
    const first = load('finished', store);
    await first.chat.send('hello');
    await first.leave();

    const second = load('finished', store);
    await until(() => second.chat.status === 'idle' && second.chat.turns.length > 0);
    assert.deepEqual(second.transcript(), ['user: hello', 'assistant: You said hello']);
  });

  it("adds the running reply to messages that the host loaded, and keeps the URL's query", async () => {
    const first = load('elsewhere', new MemoryStore(), { persist: false });
    void first.chat.send('count');
    await until(() => first.chat.turns[1]?.text);
    await first.leave();

    const second = openChat({ ...options, persist: false, agentUrl: `${options.agentUrl}?team=1` });
    second.chat.messages = first.chat.messages.slice(0, 1);
    second.load('elsewhere');
    await until(() => second.chat.status === 'idle' && second.transcript()[1]?.endsWith('20 '));
    assert.equal(second.chat.turns.length, 2);
    assert.equal(requests.at(-1), 'GET /api/chat/elsewhere/stream?team=1');
  });

  /** Plays `replies` to the posts of one page, which is left while the last hangs. The next page gets `resumed`. */
  async function reloadDuring(
    replies: Reply[],
    resumed: Reply | undefined,
    act: (page: any) => Promise<unknown>,
  ) {
    const store = new MemoryStore();
    const bodies: any[] = [];
    const answer = (current?: Reply) => async (_url: string, init: RequestInit) => {
      if (init.method === 'GET') return current ? toResponse(current) : new Response(null, { status: 204 });
      bodies.push(JSON.parse(init.body as string));
      return toResponse(replies[bodies.length - 1] ?? []);
    };
    const first = load('t', store, { fetch: answer() });
    await act(first);
    await until(() => bodies.length === replies.length);
    await first.leave();

    const second = load('t', store, { fetch: answer(resumed) });
    await until(() => second.chat.status === 'idle' && second.chat.turns.length > 0);
    return { ...second, bodies };
  }

  it('gives the result of an approved call to that call', async () => {
    const { chat, partsOf, bodies, errors, warnings } = await reloadDuring(
      [reply(step(text('Asking'), call('c1', 'refund'), askApproval('c1'))), [HANG]],
      reply(output('c1', 'Refunded'), step(text('Done'))),
      async (page) => {
        await page.chat.send('hello');
        page.partsOf('interrupt')[0].resolve({ approved: true });
      },
    );
    assert.deepEqual([errors, warnings], [[], []]);
    assert.equal(chat.turns[1]!.text, 'Asking\n\nDone');
    assert.deepEqual(
      partsOf('toolCall').map(({ result }) => result),
      ['Refunded'],
    );
    await chat.send('thanks');
    assert.equal(bodies[2].messages[1].parts[2].state, 'output-available');
  });

  it('finishes a reply that was being regenerated', async () => {
    const { chat, transcript } = await reloadDuring(
      [reply(step(text('Old'))), [...text('New').slice(0, 2), HANG]],
      reply(text('New and whole')),
      async (page) => {
        await page.chat.send('hello');
        void page.chat.regenerate();
        await until(() => page.transcript()[1] === 'assistant: New');
      },
    );
    assert.deepEqual(transcript(), ['user: hello', 'assistant: New and whole']);
    assert.deepEqual(chat.turns[1]!.branch, { index: 1, count: 2 });
  });

  it('says that the reply was cut off if the route no longer has it', async () => {
    const { chat, transcript } = await reloadDuring(
      [[...text('Half').slice(0, 2), HANG]],
      undefined,
      async (page) => {
        void page.chat.send('hello');
        await until(() => page.transcript()[1] === 'assistant: Half');
      },
    );
    assert.deepEqual(transcript(), ['user: hello', 'assistant: Half']);
    assert.deepEqual([chat.failure?.code, chat.turns[1]!.interrupted], ['incomplete-run', true]);
  });

  it('does not take the answer to an earlier message for the one that never arrived', async () => {
    const earlier = [{ type: 'start', messageId: 'first' }, ...step(text('One')), { type: 'finish' }];
    const { chat, transcript } = await reloadDuring([earlier, [HANG]], earlier, async (page) => {
      await page.chat.send('hello');
      void page.chat.send('again');
    });
    assert.deepEqual(transcript(), ['user: hello', 'assistant: One', 'user: again']);
    assert.equal(chat.failure?.code, 'incomplete-run');
  });
});

describe('a request that never reaches an AI SDK route whose responses have no ids', () => {
  it('is not answered with the previous response, and Retry posts it', async () => {
    const first = reply(step(text('One')));
    let posts = 0;
    const { chat, transcript } = openChat({
      ...options,
      persist: false,
      async fetch(_url, { method }) {
        if (method === 'GET') return toResponse(first);
        posts++;
        if (posts === 2) throw new TypeError('fetch failed');
        return toResponse(posts === 1 ? first : reply(step(text('Two'))));
      },
    });
    await chat.send('hello');
    await chat.send('again');
    assert.deepEqual([transcript().at(-1), chat.failure?.code], ['user: again', 'network']);
    chat.retry();
    await until(() => chat.status === 'idle');
    assert.deepEqual([transcript().slice(2), posts], [['user: again', 'assistant: Two'], 3]);
  });
});

describe('a regenerated reply of an AI SDK route whose connection is cut', () => {
  it('goes on in its own branch', async () => {
    const replies: Reply[] = [reply(step(text('Old'))), [...text('New').slice(0, 2), CUT]];
    const { chat, transcript } = openChat({
      ...options,
      persist: false,
      fetch: async (_url, { method }) =>
        toResponse(method === 'GET' ? reply(text('New and whole')) : replies.shift()!),
    });
    await chat.send('hello');
    void chat.regenerate();
    await until(() => !replies.length && chat.status === 'idle');
    assert.deepEqual([transcript()[1], chat.turns[1]!.interrupted], ['assistant: New and whole', false]);
    chat.selectBranch(chat.turns[1]!.id, 0);
    assert.equal(transcript()[1], 'assistant: Old');
  });

  it('goes on after the call that it kept', async () => {
    const replies: Reply[] = [
      reply(step(call('c1', 'pay'))),
      reply(step(text('Old'))),
      [{ type: 'start' }, CUT],
    ];
    const { chat, transcript } = openChat({
      ...options,
      persist: false,
      fetch: async (_url, { method }) =>
        toResponse(method === 'GET' ? reply(step(text('New'))) : replies.shift()!),
    });
    let payments = 0;
    chat.registry.registerFrontendTool({ name: 'pay', description: 'Pays.', handler: () => ++payments });
    await chat.send('hello');
    await chat.regenerate();
    assert.deepEqual([transcript()[1], payments], ['assistant: New', 1]);
    chat.selectBranch(chat.turns[1]!.id, 0);
    assert.equal(transcript()[1], 'assistant: Old');
  });
});

import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { defaultPorts } from '../../../src/headless/default-ports.js';
import { Conversation } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { callsTools, startRuntime } from '../../support/runtime.js';
import { describe as line } from './harness.js';

let replies = 0;
const runtime = await startRuntime({
  tools: [{ name: 'refund', description: 'Refunds.', parameters: z.object({}), interrupt: true }],
  fixtures: [
    callsTools('Book', ['book', {}]),
    {
      match: { predicate: ({ messages }) => messages.at(-1)!.content === 'Refund' },
      response: { toolCalls: [{ id: 'call_0', name: 'refund', arguments: '{}' }] },
    },
    { match: { userMessage: 'Slow' }, response: { content: 'tick '.repeat(40) }, chunkSize: 5, latency: 20 },
    { match: { predicate: () => true }, response: () => ({ content: `Reply ${++replies}` }) },
  ],
});
after(runtime.close);

async function until(condition: () => unknown) {
  while (!condition()) await sleep(5);
}

async function open(threadId: string | undefined, options = {}, store?) {
  const ports = { ...defaultPorts, openLocalStore: async () => store };
  const chat = new Conversation({ runtimeUrl: runtime.url, persist: !!store, ...options }, undefined, ports);
  chat.registry.registerFrontendTool({ name: 'book', description: 'Books.', handler: () => 'booked' });
  chat.on('error', ({ message }) => assert.fail(message));
  chat.openThread(threadId);
  chat.retain();
  await sleep(1);
  await until(() => chat.status === 'idle');
  return chat;
}

/** Leaves the thread, which saves it, and opens it in a new page. */
async function reload(chat: Conversation, options = {}, store?) {
  const { threadId } = chat;
  chat.newThread();
  await sleep(20);
  return open(threadId, options, store);
}

const shown = (chat: Conversation) => ({
  messages: chat.messages.map(line),
  turns: chat.turns.map(({ id, branch }) => `${id} ${branch.index + 1}/${branch.count}`),
});

/** What each branch shows. It leaves the selection as it found it. */
function allBranches(chat: Conversation, depth = 0): object[] {
  const turn = chat.turns[depth];
  if (!turn) return [shown(chat)];
  const branches = [];
  for (let index = 0; index < turn.branch.count; index++) {
    chat.selectBranch(chat.turns[depth].id, index);
    branches.push(...allBranches(chat, depth + 1));
  }
  chat.selectBranch(chat.turns[depth].id, turn.branch.index);
  return branches;
}

const modelRead = () =>
  runtime
    .modelRequests()
    .at(-1)!
    .messages.flatMap(({ role, content }) => (role === 'user' ? content : []));

const setups = {
  'an id that the chat made': { id: () => undefined, options: {} },
  "a host's id": { id: () => crypto.randomUUID(), options: {} },
  "a host's id with forkThreads": { id: () => crypto.randomUUID(), options: { forkThreads: true } },
};

for (const [name, { id, options }] of Object.entries(setups)) {
  for (const persist of [false, true]) {
    describe(`branches on a real runtime, under ${name}, ${persist ? 'with' : 'without'} persist`, () => {
      const newStore = () => (persist ? new MemoryStore() : undefined);

      it('all come back after a reload, with the one that ran last selected', async () => {
        const store = newStore();
        let chat = await open(id(), options, store);
        async function assertSurvivesReload() {
          const before = [shown(chat), allBranches(chat)];
          chat = await reload(chat, options, store);
          assert.deepEqual([shown(chat), allBranches(chat)], before);
        }

        await chat.send('One');
        await chat.send('Book');
        await chat.regenerate();
        await assertSurvivesReload();
        await chat.edit(chat.turns[2].id, 'Two');
        await chat.regenerate();
        await chat.edit(chat.turns[0].id, 'First');
        await assertSurvivesReload();
        assert.equal(allBranches(chat).length, 5);

        chat.selectBranch(chat.turns[0].id, 0);
        chat.deleteBranch(chat.turns[3].id);
        chat.selectBranch(chat.turns[2].id, 0);
        chat.selectBranch(chat.turns[3].id, 0);
        await chat.send('Three');
        assert.deepEqual(modelRead(), ['One', 'Book', 'Three']);
        await assertSurvivesReload();
        assert.equal(allBranches(chat).length, 4);
      });

      it('rejoin a run that is going in a new branch', async () => {
        const store = newStore();
        const first = await open(id(), options, store);
        await first.send('One');
        void first.edit(first.turns[0].id, 'Slow');
        await until(() => first.turns[1]?.text);
        const chat = await reload(first, options, store);
        assert.deepEqual(chat.messages.map(line), ['user: Slow', `assistant: ${'tick '.repeat(40)}`]);
        assert.deepEqual(chat.turns[0].branch, { index: 1, count: 2 });
      });

      if (!persist) return;
      it('keep a selection and a deletion that no run has told the server of', async () => {
        const store = newStore();
        let chat = await open(id(), options, store);
        await chat.send('One');
        await chat.regenerate();
        await chat.regenerate();
        chat.deleteBranch(chat.turns[1].id);
        chat.selectBranch(chat.turns[1].id, 0);
        const before = [shown(chat), allBranches(chat)];
        chat = await reload(chat, options, store);
        assert.deepEqual([shown(chat), allBranches(chat)], before);
      });
    });
  }
}

describe('branches on a real runtime', () => {
  it('are taken in when another device made them', async () => {
    const store = new MemoryStore();
    const here = await open(crypto.randomUUID(), {}, store);
    await here.send('One');
    const there = await open(here.threadId);
    await there.edit(there.turns[0].id, 'Two');
    await there.regenerate();
    const chat = await reload(here, {}, store);
    assert.deepEqual([shown(chat), allBranches(chat)], [shown(there), allBranches(there)]);
  });

  it("stop a run under the id of the run's branch", async () => {
    const urls: string[] = [];
    const recordUrl = (url: string, init: RequestInit) => {
      urls.push(url);
      return fetch(url, init);
    };
    const chat = await open(undefined, { fetch: recordUrl });
    await chat.send('One');
    let wireId: unknown;
    chat.on('event', (event) => (wireId ??= event.threadId));
    void chat.edit(chat.turns[0].id, 'Slow');
    await until(() => chat.turns[1]?.text);
    chat.stop();
    await chat.send('Two');
    assert.notEqual(wireId, chat.threadId);
    assert.ok(urls.some((url) => url.endsWith(`/stop/${wireId}`)));
  });

  it('keep a question apart from one with the same id that was answered before the fork', async () => {
    const store = new MemoryStore();
    const first = await open(undefined, {}, store);
    const questions = ({ turns }: Conversation) =>
      turns.flatMap(({ parts }) => parts.filter((part) => part.type === 'interrupt'));
    await first.send('Refund');
    questions(first)[0].resolve({ approved: true });
    await until(() => first.turns[1].text && first.status === 'idle');
    await first.regenerate();

    // A page that has stored nothing asks again, so the first one learns of the question only from the replay.
    const { threadId } = first;
    first.newThread();
    const second = await open(threadId);
    await second.send('Refund');
    first.openThread(threadId);
    await until(() => first.turns.length === 4 && ['idle', 'waiting'].includes(first.status));
    assert.deepEqual(
      questions(first).map(({ status }) => status),
      ['resolved', 'open'],
    );
  });

  for (const change of ['selectBranch', 'deleteBranch'] as const) {
    it(`run no handler when ${change} shows a call whose result the runtime never got`, async () => {
      let bookings = 0;
      const book = { name: 'book', description: 'Books.', followUp: false, handler: () => ++bookings };
      const first = await open(undefined);
      first.registry.registerFrontendTool(book);
      await first.send('Book');
      await first.edit(first.turns[0].id, 'Two');

      const chat = await reload(first);
      chat.registry.registerFrontendTool(book);
      chat[change](chat.turns[0].id, 0);
      await until(() => chat.turns[1].parts[0].status === 'complete');
      assert.equal(bookings, 1);
    });
  }

  it('leave out what the first release edited away', async () => {
    const threadId = crypto.randomUUID();
    const first = await open(threadId);
    await first.send('One');
    await first.send('My PIN');
    // That release removed the messages, and named them in its next run.
    const droppedMessageIds = first.messages.slice(2).map((message) => message.id);
    first.messages = [...first.messages.slice(0, 2), { id: 'edited', role: 'user', content: 'Two' }];
    await first.run({ forwardedProps: { droppedMessageIds } });
    const chat = await open(threadId);
    assert.deepEqual(allBranches(chat), [shown(first)]);
  });
});

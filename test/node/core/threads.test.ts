import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { Conversation } from '../../../src/headless/index.js';
import { render, rest, start, until } from './harness.js';

const pause = { pause: true };
const ask = { name: 'ask', description: 'Asks.', render };

describe('editing', () => {
  it('replaces a message and what follows, and tells the next run which ids are gone', async () => {
    const { chat, agent, sent } = start(['A', [{ tool: 's', id: 'c1', result: 'r' }, 'B'], 'C', 'D']);
    await chat.send('1');
    await chat.send('2');
    const gone = chat.messages
      .slice(2)
      .filter(({ role }) => role !== 'tool')
      .map(({ id }) => id);
    await chat.edit(chat.turns[2].id, 'two');
    assert.deepEqual(sent(2), ['user: 1', 'assistant: A', 'user: two']);
    assert.deepEqual(agent.requests[2].forwardedProps, { droppedMessageIds: gone });
    const reply = chat.messages.at(-1);
    await chat.regenerate();
    assert.deepEqual(sent(3), sent(2));
    assert.deepEqual(agent.requests[3].forwardedProps, { droppedMessageIds: [reply.id] });
  });
});

describe('threads in memory', () => {
  it('are listed newest first by their first message, and can be switched to and deleted', async () => {
    const { chat } = start(() => [{ state: { seen: true } }, 'ok']);
    await chat.send('  First\nthread ');
    const first = chat.threadId;
    chat.draft = { text: 'half a thought', attachments: [] };
    chat.newThread();
    assert.deepEqual([chat.messages, chat.state, chat.draft.text], [[], {}, '']);
    await chat.send('Second');
    assert.deepEqual(
      (await chat.listThreads()).map(({ title }) => title),
      ['Second', 'First thread'],
    );
    chat.openThread(first);
    assert.deepEqual(
      [chat.messages.length, chat.state, chat.draft.text],
      [2, { seen: true }, 'half a thought'],
    );
    await chat.deleteThread(first);
    assert.notEqual(chat.threadId, first);
    assert.deepEqual(
      (await chat.listThreads()).map(({ title }) => title),
      ['Second'],
    );
    await chat.clearThreads();
    assert.deepEqual(await chat.listThreads(), []);
  });

  it('are left for a new one when the host withdraws an id, even one that the chat made', async () => {
    const { chat } = start(['ok']);
    await chat.send('Hi');
    const { threadId } = chat;
    chat.openThread(undefined);
    assert.equal(chat.threadId, threadId);
    chat.openThread(threadId);
    chat.openThread(undefined);
    assert.deepEqual([chat.threadId === threadId, chat.messages], [false, []]);
  });

  it('take their id and their messages in either order before the chat starts', () => {
    const chat = new Conversation();
    chat.messages = [{ id: 'u', role: 'user', content: 'hi' }];
    chat.openThread('given');
    assert.deepEqual([chat.threadId, chat.messages.length], ['given', 1]);
  });

  it('abort their handler when they are left, and keep their question', async () => {
    const { chat, agent, registry, props, sent } = start([
      [
        { tool: 't', id: 'c1' },
        { tool: 'ask', id: 'c2' },
      ],
      'ok',
    ]);
    let signal;
    registry.registerHumanInTheLoop(ask);
    registry.registerFrontendTool({
      name: 't',
      handler: (_, context) => new Promise(() => (signal = context.signal)),
    });
    const turn = chat.send('go');
    await until(() => signal);
    const { threadId } = chat;
    chat.newThread();
    await turn;
    assert.deepEqual([signal.aborted, chat.status, agent.requests.length], [true, 'idle', 1]);
    chat.openThread(threadId);
    await props('c2').respond('yes');
    await rest(chat);
    assert.deepEqual(
      sent(1).filter((each) => each.includes('=')),
      ['c1 = Cancelled: The conversation was closed.', 'c2 = yes'],
    );
  });

  it('survive a release that is followed at once by a hold, but not one that lasts', async () => {
    const { chat, agent } = start([[{ text: ['A', pause, 'B', pause] }]]);
    let release = chat.retain();
    const turn = chat.send('go');
    await agent.paused();
    release();
    release = chat.retain();
    await new Promise((resolve) => setTimeout(resolve));
    agent.resume();
    await agent.paused();
    release();
    await turn;
    assert.deepEqual(
      [chat.messages[1].content, chat.status, chat.turns[1].interrupted, chat.failure],
      ['AB', 'idle', true, undefined],
    );
  });
});

import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { Conversation } from '../../../src/headless/index.js';
import { startRuntime } from '../../support/runtime.js';
import { rest, start, until } from './harness.js';

const titles = (chat) => chat.suggestions.map(({ title }) => title);

/** A conversation whose `suggestions` function waits for the test to answer. */
function startAsking(script) {
  const asks = [];
  const suggestions = (context) => new Promise((resolve) => asks.push({ ...context, resolve }));
  return { ...start(script, { suggestions }), asks };
}

describe('a list of suggestions', () => {
  it('passes over whatever is not a suggestion', () => {
    const suggestions = [null, 'Hi', undefined, false, ' ', { title: 'Half' }, { title: 'A', message: 'B' }];
    assert.deepEqual(titles(start([], { suggestions }).chat), ['Hi', 'A']);
  });
});

describe('suggestions from a function', () => {
  it('are asked for once after a whole reply, and not between its runs', async () => {
    const { chat, registry, asks } = startAsking([[{ tool: 'look' }], 'Found it']);
    registry.registerFrontendTool({ name: 'look', handler: () => 'here' });
    await chat.send('Find it');
    await until(() => asks.length);
    assert.equal(asks[0].messages.at(-1).content, 'Found it');
    const changed = new Promise((resolve) => chat.on('change', resolve));
    asks[0].resolve(['Thanks', { title: 'More', message: 'Tell me more' }]);
    await changed;
    assert.deepEqual(chat.suggestions, [
      { title: 'Thanks', message: 'Thanks' },
      { title: 'More', message: 'Tell me more' },
    ]);
    assert.equal(asks.length, 1);
  });

  const movesOn = {
    'the next message': (chat) => chat.send('Next'),
    'another thread': (chat) => chat.openThread('other'),
  };
  for (const [name, moveOn] of Object.entries(movesOn)) {
    it(`are aborted by ${name}, and a late answer is dropped`, async () => {
      const { chat, asks, errors } = startAsking(() => 'Hello');
      await chat.send('Hi');
      await until(() => asks.length);
      await moveOn(chat);
      asks[0].resolve(['Late']);
      await rest(chat);
      assert.deepEqual([asks[0].signal.aborted, titles(chat), errors], [true, [], []]);
    });
  }

  it('are not asked for after a Stop, a failed run, or a reply that has a message queued behind it', async () => {
    const held = ['Half', { pause: true }];
    const { chat, agent, asks } = startAsking([held, ['Half', { error: 'Down' }], held, 'Last']);
    void chat.send('Stop this');
    await agent.paused();
    chat.stop();
    await rest(chat);
    await chat.send('Fail this');
    void chat.send('First');
    await agent.paused();
    void chat.send('Queued');
    agent.resume();
    await until(() => asks.length);
    assert.deepEqual(
      asks.map(({ messages }) => messages.at(-1).content),
      ['Last'],
    );
  });

  const badSources = [
    [() => [{ label: 'Hi' }], /must give an array of strings/],
    [() => Promise.reject(new Error('Offline')), /Offline/],
    [{ instructions: 'Any' }, /needs a runtime-url/],
    [{ instructions: 'Any', max: 0 }, /"max" must be a whole number/],
    [{ prompt: 'Any' }, /an object with "instructions"/],
  ];
  for (const [suggestions, message] of badSources) {
    it(`report ${message}, and leave the conversation as it is`, async () => {
      const { chat, errors } = start(['Hello'], { suggestions });
      await chat.send('Hi');
      await until(() => errors.length);
      assert.deepEqual(
        [errors[0].code, chat.status, chat.failure],
        ['suggestions-failed', 'idle', undefined],
      );
      assert.match(errors[0].message, message);
    });
  }
});

const OFFERS = ['One', 'Two', 'Three'].map((title) => ({ title, message: `Say ${title}` }));

for (const mode of ['multi-route', 'single-route']) {
  describe(`suggestions from a real ${mode} runtime`, async () => {
    const call = { name: 'copilotkitSuggest', arguments: JSON.stringify({ suggestions: OFFERS }) };
    const runtime = await startRuntime({
      mode,
      fixtures: [
        { match: { userMessage: 'Offer numbers' }, response: { toolCalls: [call] } },
        { match: { predicate: () => true }, response: { content: 'Hello' } },
      ],
    });
    after(runtime.close);

    it('are written by its model, which sees the thread and the context, and leave no trace', async (t) => {
      const suggestions = { instructions: 'Offer numbers', max: 2 };
      const chat = new Conversation({ runtimeUrl: runtime.url, suggestions });
      t.after(chat.retain());
      chat.registry.addContext({ description: 'Page', value: 'Checkout' });
      await chat.send('Hi');
      await new Promise<void>((resolve) => chat.on('change', () => chat.suggestions.length && resolve()));
      assert.deepEqual(chat.suggestions, OFFERS.slice(0, 2));
      assert.match(
        JSON.stringify(runtime.modelRequests().at(-1).messages),
        /Checkout.*Hi.*Hello.*Offer numbers/,
      );

      const restored = new Conversation({ runtimeUrl: runtime.url });
      restored.openThread(chat.threadId);
      t.after(restored.retain());
      await until(() => restored.status === 'idle' && restored.messages.length);
      for (const { messages } of [chat, restored]) {
        assert.deepEqual(
          messages.map(({ content }) => content),
          ['Hi', 'Hello'],
        );
      }
    });

    it('report a model that answers in words', async () => {
      const chat = new Conversation({ runtimeUrl: runtime.url, suggestions: { instructions: 'Chat away' } });
      const failed = new Promise<any>((resolve) => chat.on('error', resolve));
      await chat.send('Hi');
      assert.match((await failed).message, /did not call copilotkitSuggest/);
    });
  });
}

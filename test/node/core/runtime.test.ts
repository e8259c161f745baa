import assert from 'node:assert/strict';
import { after, describe, it } from 'node:test';
import { Conversation } from '../../../src/headless/index.js';
import { callsTools, quotesResults, startRuntime } from '../../support/runtime.js';
import { describe as line, render } from './harness.js';

const LONG = 'tick '.repeat(60);
const says = (userMessage, content, pace = {}) => ({
  match: { userMessage },
  response: { content },
  ...pace,
});

for (const mode of ['multi-route', 'single-route']) {
  describe(`a real ${mode} runtime`, async () => {
    const runtime = await startRuntime({
      mode,
      fixtures: [
        quotesResults,
        callsTools('Ask', ['ask', {}], ['act', {}]),
        says('Slow', LONG, { chunkSize: 5, latency: 25 }),
        says('Hi', 'Hello'),
      ],
    });
    after(runtime.close);

    function open(threadId?) {
      const actions = [];
      const errors = [];
      const network = { down: false };
      const chat = new Conversation({
        runtimeUrl: runtime.url,
        fetch(url, init) {
          actions.push(`${url} ${JSON.parse(init.body ?? '{}').method}`.match(/\b(run|stop|connect)\b/)?.[0]);
          return network.down ? Promise.reject(new TypeError('offline')) : fetch(url, init);
        },
      });
      chat.on('error', (problem) => errors.push(problem));
      chat.openThread(threadId);
      chat.retain();
      const until = (test) =>
        new Promise<void>((resolve) => {
          const check = () => test() && resolve();
          for (const type of ['change', 'delta', 'error']) chat.on(type, check);
        });
      return {
        chat,
        errors,
        network,
        until,
        actions: () => actions.filter(Boolean),
        lines: () => chat.messages.map(line),
      };
    }

    it('frees the thread before the request that follows a stop', async () => {
      const { chat, errors, until, actions, lines } = open();
      void chat.send('Slow');
      await until(() => chat.messages[1]?.content);
      chat.stop();
      await chat.send('Hi');
      assert.deepEqual([actions(), errors, lines().at(-1)], [['run', 'stop', 'run'], [], 'assistant: Hello']);
    });

    it('stops a run that has not answered yet', async () => {
      const { chat, errors, actions, lines } = open();
      void chat.send('Slow');
      while (!actions().length) await new Promise(setImmediate);
      chat.stop();
      await chat.send('Hi');
      assert.deepEqual([errors, lines()], [[], ['user: Slow', 'user: Hi', 'assistant: Hello']]);
    });

    it('leaves a run going at a thread switch, and rejoins it on return', async () => {
      const { chat, errors, until, actions, lines } = open();
      const { threadId } = chat;
      void chat.send('Slow');
      await until(() => chat.messages[1]?.content);
      const entry = chat.entries[1];
      chat.newThread();
      chat.openThread(threadId);
      assert.equal(chat.status, 'connecting');
      await until(() => chat.status === 'idle');
      assert.deepEqual(
        [actions(), errors, lines()],
        [['run', 'connect'], [], ['user: Slow', `assistant: ${LONG}`]],
      );
      assert.deepEqual([chat.entries[1] === entry, entry.cutOff, chat.failure], [true, false, undefined]);
    });

    it('keeps a question open through a replay that fails, and Retry replays without posting a run', async () => {
      const { chat, errors, until, actions, lines, network } = open();
      chat.registry.registerHumanInTheLoop({ name: 'ask', render });
      await chat.send('Ask');
      const { threadId } = chat;
      chat.newThread();
      network.down = true;
      chat.openThread(threadId);
      await until(() => errors.length);
      assert.deepEqual([chat.status, chat.failure.code], ['waiting', 'network']);
      network.down = false;
      chat.retry();
      await until(() => chat.status === 'waiting');
      assert.deepEqual([actions(), chat.failure], [['run', 'connect', 'connect'], undefined]);
      await chat.card(chat.entries[1]).props.respond('yes');
      await until(() => chat.status === 'idle');
      assert.match(lines().at(-1), /^assistant: Results: yes/);
    });

    for (const [moment, kept] of [
      ['RUN_STARTED', true],
      ['TOOL_CALL_END', true],
      ['RUN_FINISHED', false],
    ]) {
      it(`takes an answer at ${moment} of a replay ${kept ? 'over what it has' : 'of a new thread'}`, async () => {
        const first = open();
        first.chat.registry.registerHumanInTheLoop({ name: 'ask', render });
        await first.chat.send('Ask');
        const { threadId } = first.chat;
        const { chat, until, lines } = kept ? first : open();
        chat.registry.registerHumanInTheLoop({ name: 'ask', render });
        chat.newThread();

        const answeredWhile = [];
        const stopListening = chat.on('event', ({ type }) => {
          if (type !== moment) return;
          stopListening();
          answeredWhile.push(chat.status);
          void chat.card(chat.entries[1]).props.respond?.('yes');
        });
        chat.openThread(threadId);
        await until(() => ['idle', 'waiting'].includes(chat.status));
        assert.deepEqual(answeredWhile, ['connecting']);
        assert.match(lines().at(-1), /^assistant: Results: yes/);
      });
    }

    it('replays a thread whose question is live again, and queues a send until then', async () => {
      const first = open(crypto.randomUUID());
      const register = ({ registry }, handler) => {
        registry.registerHumanInTheLoop({ name: 'ask', render });
        registry.registerFrontendTool({ name: 'act', handler });
      };
      register(first.chat, assert.fail);
      await first.chat.send('Ask');

      const { chat, errors, until, actions, lines } = open(first.chat.threadId);
      register(chat, assert.fail);
      const queued = chat.send('Hi');
      await until(() => chat.status === 'waiting');
      assert.deepEqual([actions(), chat.queued.map(({ text }) => text)], [['connect'], ['Hi']]);
      await chat.card(chat.entries[1]).props.respond('yes');
      await queued;
      assert.deepEqual(lines().slice(-3), [
        'assistant: Results: yes | Cancelled: The tool was not run.',
        'user: Hi',
        'assistant: Hello',
      ]);
      assert.deepEqual(errors, []);
    });
  });
}

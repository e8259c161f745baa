// What every backend has to do. The assertions are about what the model received, and what the person sees.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, describe, it } from 'node:test';
import type { ConversationOptions } from '../../../src/headless/index.js';
import { MemoryStore } from '../../../src/storage/memory.js';
import { openChat, until } from './chat.js';
import { startCuttingProxy } from './cutting-proxy.js';
import { model, shop } from './services.js';

interface Backend {
  options: ConversationOptions;
  /** What the model reads after the person has declined with the reason "Too late". */
  refusal: RegExp;
  /** The server runs no tool after an approval: the answer is the result. */
  answerIsResult?: boolean;
  /** Picks the cases to run, for a variant of a backend that differs only in those. */
  cases?: RegExp;
  /** A message waits behind an open question, instead of cancelling it. */
  messageWaits?: boolean;
}

const FIND = 'call: findOrder {"id":"A1"}';
const FOUND = 'result: {"id":"A1","status":"shipped"}';
const REFUND = 'call: refund {"id":"A1"}';

const lastHistory = () => model.requests.at(-1)!.history;

export function describeBackend(name: string, backend: Backend): void {
  describe(name, () => {
    let page: ReturnType<typeof openChat>;
    let highlighted: string[];

    beforeEach(() => {
      model.requests.length = 0;
      shop.actions.length = 0;
      highlighted = [];
      page = openChat(backend.options);
      page.chat.registry.registerFrontendTool({
        name: 'highlight',
        description: 'Highlights an order on the page.',
        parameters: { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] },
        handler({ id }: any) {
          highlighted.push(id);
          return { row: 3 };
        },
      });
    });
    afterEach(() => page.chat.stop());

    function test(title: string, body: () => Promise<void>): void {
      if (backend.cases?.test(title) === false) return;
      it(title, { timeout: 40_000 }, async () => {
        await body();
        assert.deepEqual(page.errors, []);
        assert.equal(page.chat.status, 'idle');
      });
    }

    /** Sends one more message, and checks that the model then reads the same history as before it. */
    async function assertThreadGoesOn(): Promise<void> {
      const before = lastHistory();
      await page.chat.send('thanks');
      assert.deepEqual(lastHistory(), [...before, 'assistant: Done.', 'user: thanks']);
      assert.equal(page.transcript().at(-1), 'assistant: You said thanks');
    }

    test('keeps a conversation of text', async () => {
      await page.chat.send('hello');
      await page.chat.send('again');
      const said = ['user: hello', 'assistant: You said hello', 'user: again'];
      assert.deepEqual(lastHistory(), said);
      assert.deepEqual(page.transcript(), [...said, 'assistant: You said again']);
      assert.equal(model.requests.length, 2);
    });

    test('gives the model the context of the page', async () => {
      page.chat.registry.addContext({ description: 'The open order', value: 'order B7' });
      await page.chat.send('hello');
      assert.match(model.requests[0]!.instructions, /The open order[^]*order B7/);
    });

    test('shows a server tool, which runs once', async () => {
      await page.chat.send('use findOrder A1');
      assert.deepEqual(lastHistory(), ['user: use findOrder A1', FIND, FOUND]);
      await assertThreadGoesOn();
      const [call, ...others] = page.partsOf('toolCall');
      assert.deepEqual(
        [call.status, call.args, call.error, others],
        ['complete', { id: 'A1' }, undefined, []],
      );
      assert.deepEqual(JSON.parse(call.result), { id: 'A1', status: 'shipped' });
      assert.deepEqual(shop.actions, ['find A1']);
    });

    test('tells the model of a tool that fails', async () => {
      await page.chat.send('use findOrder Z9');
      assert.match(lastHistory().at(-1)!, /^result: .*There is no order Z9/);
      await page.chat.send('thanks');
      assert.match(lastHistory()[2]!, /There is no order Z9/);
      assert.deepEqual(shop.actions, ['find Z9']);
    });

    test('shows a tool that fails as failed', async () => {
      await page.chat.send('use findOrder Z9');
      const [{ error }] = page.partsOf('toolCall');
      assert.equal(error?.kind, 'failed');
      assert.match(error.message, /There is no order Z9/);
    });

    test('runs a browser tool once, and gives the model its result', async () => {
      await page.chat.send('use highlight A1');
      assert.ok(model.requests[0]!.tools.includes('highlight'));
      assert.deepEqual(lastHistory(), [
        'user: use highlight A1',
        'call: highlight {"id":"A1"}',
        'result: {"row":3}',
      ]);
      await assertThreadGoesOn();
      assert.deepEqual(highlighted, ['A1']);
    });

    test('shows a browser tool as declined, also once the server has heard of it', async () => {
      const handler = () => assert.fail('The handler ran.');
      page.chat.registry.registerFrontendTool({
        name: 'pay',
        description: 'Pays.',
        needsApproval: true,
        handler,
      });
      await page.chat.send('use pay A1');
      page.partsOf('toolCall')[0].approval.decline('Too dear');
      await until(() => model.requests.length === 2 && page.chat.status === 'idle');
      assert.match(lastHistory().at(-1)!, /declined.*Too dear/);
      await assertThreadGoesOn();
      assert.equal(page.partsOf('toolCall')[0].error.reason, 'declined');
    });

    test('answers a server tool and a browser tool that are called together', async () => {
      await page.chat.send('use findOrder A1, highlight A1');
      const lines = [
        'user: use findOrder A1, highlight A1',
        FIND,
        'call: highlight {"id":"A1"}',
        FOUND,
        'result: {"row":3}',
      ];
      assert.deepEqual(lastHistory().toSorted(), lines.toSorted());
      assert.deepEqual([shop.actions, highlighted], [['find A1'], ['A1']]);
      assert.deepEqual(
        page.partsOf('toolCall').map(({ error }) => error),
        [undefined, undefined],
      );
    });

    test('goes on with a thread and its open approval after a reload', async () => {
      const store = new MemoryStore();
      page = openChat({ ...backend.options, persist: true }, store);
      const leave = page.load();
      await page.chat.send('use findOrder A1');
      await page.chat.send('use refund A1');
      await leave();
      const { threadId } = page.chat;
      const before = lastHistory();

      page = openChat({ ...backend.options, persist: true }, store);
      page.load(threadId);
      await until(() => page.chat.status === 'waiting');
      await page.answer({ approved: true });
      assert.deepEqual(lastHistory().slice(0, -1), [...before, REFUND]);
      assert.deepEqual(
        page.partsOf('toolCall').map(({ name, error }) => [name, error]),
        [
          ['findOrder', undefined],
          ['refund', undefined],
        ],
      );
      assert.deepEqual(shop.actions, backend.answerIsResult ? ['find A1'] : ['find A1', 'refund A1']);
    });

    test('runs a server tool only once it is approved', async () => {
      await page.chat.send('use refund A1');
      assert.deepEqual(shop.actions, []);
      await page.answer({ approved: true });
      const result = backend.answerIsResult ? '{"approved":true}' : '{"id":"A1","status":"refunded"}';
      assert.deepEqual(lastHistory(), ['user: use refund A1', REFUND, `result: ${result}`]);
      await assertThreadGoesOn();
      const calls = page.partsOf('toolCall').map(({ status, error }) => [status, error]);
      assert.deepEqual(calls, [['complete', undefined]]);
      assert.deepEqual(shop.actions, backend.answerIsResult ? [] : ['refund A1']);
    });

    test('tells the model of an approval that is declined', async () => {
      await page.chat.send('use refund A1');
      await page.answer({ approved: false, reason: 'Too late' });
      await page.chat.send('thanks');
      const [prompt, call, result, ...rest] = lastHistory();
      assert.deepEqual(
        [prompt, call, rest],
        ['user: use refund A1', REFUND, ['assistant: Done.', 'user: thanks']],
      );
      assert.match(result!, backend.refusal);
      assert.deepEqual(shop.actions, []);
    });

    test('sends a message that is written in place of an answer', async () => {
      await page.chat.send('use refund A1');
      if (backend.messageWaits) page.partsOf('interrupt')[0].cancel();
      void page.chat.send('never mind');
      await until(() => page.chat.status === 'idle');
      assert.equal(lastHistory().at(-1), 'user: never mind');
      assert.equal(page.transcript().at(-1), 'assistant: You said never mind');
      assert.deepEqual(shop.actions, []);
    });

    test('stops a reply, and goes on after it', async () => {
      void page.chat.send('story');
      await until(() => page.transcript()[1]?.includes('On and on.'));
      page.chat.stop();
      assert.equal(page.chat.turns[1]!.interrupted, true);
      await page.chat.send('hello');
      assert.deepEqual(
        lastHistory().filter((line) => !line.startsWith('assistant: On and on.')),
        ['user: story', 'user: hello'],
      );
      assert.equal(page.transcript().at(-1), 'assistant: You said hello');
      await until(() => model.requests[0]!.aborted);
    });

    const { runtimeUrl } = backend.options;
    if (runtimeUrl) {
      test('still shows a stopped reply after a reload', async () => {
        void page.chat.send('story');
        await until(() => page.transcript()[1]?.includes('On and on.'));
        page.chat.stop();
        await until(() => model.requests[0]!.aborted);
        const { threadId } = page.chat;

        page = openChat(backend.options);
        page.load(threadId);
        await until(() => page.chat.turns.length > 0 && page.chat.status === 'idle');
        assert.match(page.transcript().at(-1)!, /^assistant: On and on\./);
        assert.equal(page.chat.turns[1]!.interrupted, true);
      });

      test('rejoins a run whose connection is cut, and runs nothing twice', async () => {
        const { origin, pathname } = new URL(runtimeUrl);
        const { url, traffic, close } = await startCuttingProxy(origin);
        async function play(cutAt: number) {
          Object.assign(traffic, { cutAt, events: 0, runs: 0, rejoins: 0 });
          model.requests.length = 0;
          shop.actions.length = 0;
          page = openChat({ runtimeUrl: url + pathname });
          await page.chat.send('use findOrder A1');
          return {
            transcript: page.transcript(),
            calls: page.partsOf('toolCall').map(({ status, result }) => [status, result]),
            modelRead: model.requests.map(({ history }) => history),
            shopDid: [...shop.actions],
            errors: page.errors,
            runs: traffic.runs,
          };
        }

        try {
          const uncut = await play(-1);
          const { events } = traffic;
          for (const share of [0.25, 0.75]) {
            assert.deepEqual(await play(Math.floor(events * share)), uncut);
            assert.equal(traffic.rejoins, 1);
          }
        } finally {
          await close();
        }
      });
    }

    test('keeps the old text of an edited message from the model', async () => {
      await page.chat.send('hello');
      await page.chat.send('my PIN is 1234');
      await page.chat.edit(page.chat.turns[2]!.id, 'no secrets');
      const said = ['user: hello', 'assistant: You said hello', 'user: no secrets'];
      assert.deepEqual(lastHistory(), said);
      assert.deepEqual(page.transcript(), [...said, 'assistant: You said no secrets']);
    });

    test('goes on in a branch that is selected again', async () => {
      await page.chat.send('hello');
      await page.chat.send('one');
      await page.chat.edit(page.chat.turns[2]!.id, 'two');
      page.chat.selectBranch(page.chat.turns[2]!.id, 0);
      const said = page.transcript();
      await page.chat.send('thanks');
      assert.deepEqual(lastHistory(), [...said, 'user: thanks']);
    });

    test('retries a stopped reply without showing the model the old text', async () => {
      void page.chat.send('story');
      await until(() => page.transcript()[1]?.includes('On and on.'));
      page.chat.stop();
      void page.chat.retry();
      await until(() => model.requests.length === 2);
      page.chat.stop();
      assert.deepEqual(lastHistory(), ['user: story']);
    });

    test('regenerates a reply without repeating an approved call', async () => {
      await page.chat.send('use refund A1');
      await page.answer({ approved: true });
      const before = lastHistory();
      await page.chat.regenerate();
      assert.deepEqual([model.requests.length, lastHistory()], [3, before]);
      assert.deepEqual(shop.actions, backend.answerIsResult ? [] : ['refund A1']);
    });

    test('regenerates a reply without showing the model the old one', async () => {
      await page.chat.send('hello');
      await page.chat.send('again');
      await page.chat.regenerate();
      const said = ['user: hello', 'assistant: You said hello', 'user: again'];
      assert.equal(model.requests.length, 3);
      assert.deepEqual(lastHistory(), said);
      assert.deepEqual(page.transcript(), [...said, 'assistant: You said again']);
    });
  });
}

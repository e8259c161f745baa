import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { args, assistant, end, FINISHED, reasoning, result, snapshot, start, text } from '../wire/events.js';
import { connect, CUT_OFF, HALF, REST, settle, started, useClock, WHOLE } from './support.js';

const BARE = { agentUrl: '/agent' };
const ERROR = { type: 'RUN_ERROR', message: 'Broken' };
const CANCELLED = { ...FINISHED, outcome: { type: 'cancelled' } };
const roles = ({ input }) => input.messages.map(({ role }) => role).join(' ');

describe('Retry with an agent that cannot be rejoined', () => {
  async function cutAfter(...events: object[]) {
    const page = connect(BARE);
    const run = await page.ask();
    await run.send(started(run.input), events);
    await run.cut();
    return page;
  }

  for (const [name, events] of Object.entries({
    'a cut-off text': HALF,
    'a text whose run never finished': text('m', 'Half'),
    'the reasoning before it': [...reasoning('r', 'Hm'), ...HALF],
  })) {
    it(`replaces ${name}`, async () => {
      const { retry, rows, warnings, chat } = await cutAfter(...events);
      const again = await retry();
      assert.deepEqual([roles(again), rows().at(-1)], ['user', CUT_OFF[1]]);
      await again.end(started(again.input), HALF, REST, FINISHED);
      assert.deepEqual([rows(), warnings, chat.turns[1].interrupted], [WHOLE, [], false]);
    });
  }

  it('keeps the calls that were made, and the text before them', async () => {
    const call = [start('c', 'find'), args('c', '{}'), end('c'), result('c', 'found')];
    const { retry } = await cutAfter(...text('a', 'Looking'), ...call, ...HALF);
    const { messages } = (await retry()).input;
    assert.deepEqual([messages[1].content, messages.at(-1)!.content], ['Looking', 'found']);
  });

  it('loses no text if the new request fails too', async () => {
    const { retry, rows, ask } = await cutAfter(...HALF);
    await (await retry()).cut();
    await (await retry()).end(ERROR);
    assert.deepEqual([rows(), roles(await ask('More'))], [CUT_OFF, 'user assistant user']);
  });

  it('stays in the alternative that was being written', async () => {
    const { chat, ask, last, retry, rows } = connect(BARE);
    await (await ask()).end(text('first', 'First'), FINISHED);
    void chat.regenerate();
    await settle();
    await last().end(HALF);
    await (await retry()).end(HALF, REST, FINISHED);
    assert.deepEqual([rows(), chat.turns[1].branch], [WHOLE, { index: 1, count: 2 }]);
  });
});

describe('Retry after a run failed on a runtime', () => {
  it('replaces stopped text that never reached the page', async () => {
    const { ask, chat, last, retry } = connect();
    const run = await ask();
    await run.send(started(run.input));
    chat.stop();
    await settle();
    await last().answer(Response.json({ stopped: true }));
    const first = [started(run.input), ...HALF, CANCELLED];
    await run.end(first.slice(1));
    const again = await retry();
    const second = [started(again.input), ...text('new', 'New'), FINISHED];
    await again.end(second);

    const reloaded = connect();
    await (await reloaded.open('thread')).end(first, second);
    assert.deepEqual(reloaded.rows(), ['user: Hi', 'assistant: New']);
  });

  it('replaces a rejoined text that the server closed before its error', async (t) => {
    const pass = useClock(t);
    const { ask, last, retry, rows } = connect();
    const run = await ask();
    await run.send(started(run.input), HALF);
    await run.cut();
    await pass(1000);
    await last().send(started(run.input), text('m', 'Half'));
    await last().end(ERROR);
    assert.deepEqual(rows(), CUT_OFF);
    assert.equal(roles(await retry()), 'user');
  });

  it('replaces the text for good, so that a replay does not bring it back', async () => {
    const { ask, retry, rows, actions } = connect();
    const run = await ask();
    const first = [started(run.input), ...text('failed', 'Ha'), ERROR];
    await run.end(first);
    const again = await retry();
    const second = [started(again.input), ...HALF, ...REST, FINISHED];
    await again.end(second);
    assert.deepEqual([rows(), actions()], [WHOLE, 'run run']);

    const reloaded = connect();
    await (await reloaded.open(run.input.threadId)).end(first, second);
    assert.deepEqual(reloaded.rows(), WHOLE);
    reloaded.chat.stop(); // It is still looking for other branches.
  });
});

describe('after a Stop', () => {
  it('Retry asks again, even if nothing had come', async () => {
    const { chat, ask, retry, rows } = connect(BARE);
    await ask();
    chat.stop();
    assert.equal(chat.stopped, true);
    const again = await retry();
    await again.send(HALF);
    chat.stop();
    await (await retry()).end(HALF, REST, FINISHED);
    assert.deepEqual([roles(again), rows(), chat.stopped], ['user', WHOLE, false]);
  });

  it('nothing is offered once the host has given other messages', async () => {
    const { chat, ask } = connect(BARE);
    await ask();
    chat.stop();
    chat.messages = [];
    assert.equal(chat.stopped, false);
  });

  it('a reply that the server ended properly is still marked, until a snapshot has more of it', async () => {
    const { chat, ask, rows } = connect(BARE);
    await (await ask()).end(text('m', 'Half'), CANCELLED);
    assert.deepEqual([rows(), chat.turns[1].interrupted], [CUT_OFF, true]);

    const next = await ask('More');
    const [hi, , more] = next.input.messages;
    await next.send(snapshot(hi, assistant('m', 'Half'), more));
    assert.equal(chat.turns[1].interrupted, true);
    await next.end(snapshot(hi, assistant('m', 'Half and half'), more), FINISHED);
    assert.deepEqual([rows().slice(0, 2), chat.turns[1].interrupted], [WHOLE, false]);
  });

  it('a replay marks the reply too, although later runs follow it', async () => {
    const { chat, open } = connect();
    const asks = (id: string) =>
      started({ runId: id, messages: [{ id, role: 'user', content: id }] } as never);
    const replay = await open('thread');
    await replay.end(asks('a'), text('m', 'Half'), CANCELLED, asks('b'), text('n', 'Whole'), FINISHED);
    assert.deepEqual(
      chat.turns.map(({ interrupted }) => interrupted),
      [false, true, false, false],
    );
  });

  for (const [name, answer, wait] of [
    ['has no such run', Response.json({ stopped: false }), 0],
    ['never answers', undefined, 5000],
  ] as const) {
    it(`the next message does not wait for a stop route that ${name}`, async (t) => {
      const pass = useClock(t);
      const { chat, ask, last, actions } = connect();
      await (await ask()).send(HALF);
      chat.stop();
      await ask('More');
      if (answer) await last().answer(answer);
      await pass(wait);
      assert.equal(actions(), 'run stop run');
    });
  }

  it('the stop is repeated if it overtook its run', async (t) => {
    useClock(t);
    const { chat, ask, last, actions } = connect();
    const run = await ask();
    chat.stop();
    await ask('More');
    await last().answer(Response.json({ stopped: false }));
    await run.send(started(run.input));
    await last().answer(Response.json({ stopped: true }));
    assert.equal(actions(), 'run stop stop');
    await run.end(CANCELLED);
    assert.equal(actions(), 'run stop stop run');
  });
});

describe('a replay that is cut', () => {
  for (const count of [1, 2, 3, 4]) {
    it(`after ${count} events of a message takes nothing from the thread`, async () => {
      const { chat, ask, open, rows } = connect();
      const run = await ask();
      await run.end(started(run.input), HALF, REST, FINISHED);
      chat.newThread();
      const replay = await open(run.input.threadId);
      await replay.send(started(run.input), [...HALF, ...REST].slice(0, count));
      await replay.cut();
      assert.deepEqual([rows(), chat.failure?.code], [WHOLE, 'network']);
    });
  }
});

import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { Conversation } from '../../src/headless/index.js';
import { readRecording, Recorder, Replay, ScriptedAgent } from '../../src/testing/index.js';
import { viewOf } from '../support/replay.js';
import { connect, HALF, REST, settle, started, useClock } from './connection/support.js';

const FINISHED = { type: 'RUN_FINISHED' };
const EARLIER_REPLY = [{ type: 'TEXT_MESSAGE_CHUNK', messageId: 'e', delta: 'Earlier' }, FINISHED];

/** A recorded chat with a runtime, whose second run has just lost its connection. */
async function cutSecondRun(t: TestContext) {
  const tick = useClock(t);
  const live = connect();
  const recorder = new Recorder(live.chat);
  const first = await live.ask('First');
  await first.end(started(first.input), EARLIER_REPLY);
  live.chat.rate(live.chat.turns[1].id, 'up');
  const second = await live.ask('Second');
  await second.send(started(second.input), HALF);
  await second.cut();

  const history = [started(first.input), ...EARLIER_REPLY];
  async function assertReplays() {
    t.mock.timers.reset();
    const file = recorder.save();
    const replaying = new Conversation();
    await new Replay(replaying, file).play();
    assert.deepEqual(viewOf(replaying), viewOf(live.chat));
    return file;
  }
  return { ...live, tick, history, runSoFar: [started(second.input), ...HALF], assertReplays };
}

describe('the recording of a run that lost its connection', () => {
  it('rejoins it, up to a question that is still open, and holds earlier runs only once', async (t) => {
    const { chat, last, tick, history, runSoFar, assertReplays } = await cutSecondRun(t);
    await tick(1000);
    await last().cut();
    await tick(2000);
    const outcome = { type: 'interrupt', interrupts: [{ id: 'i', reason: 'input_required' }] };
    await last().end(history, runSoFar, REST, { ...FINISHED, outcome });
    assert.equal(chat.status, 'waiting');

    const file = await assertReplays();
    assert.equal(file.match(/"delta":"Earlier"/g).length, 1);
  });

  it('tries again after a stream that ended in an earlier run', async (t) => {
    const { last, tick, history, runSoFar, assertReplays } = await cutSecondRun(t);
    await tick(1000);
    await last().end(history.slice(0, 2));
    await tick(2000);
    await last().end(history, runSoFar, REST, FINISHED);
    await assertReplays();
  });

  it('fails where the server no longer had the run, and rejoins on Retry', async (t) => {
    const { chat, last, tick, retry, history, runSoFar, assertReplays } = await cutSecondRun(t);
    await tick(1000);
    await last().end(history);
    assert.equal(chat.failure.code, 'network');
    await (await retry()).end(history, runSoFar, REST, FINISHED);
    assert.equal(chat.turns.at(-1).text, 'Half and half');
    await assertReplays();
  });

  it('stops while the chat waits to rejoin', async (t) => {
    const { chat, assertReplays } = await cutSecondRun(t);
    chat.stop();
    await settle();
    await assertReplays();
  });

  it('gives a ScriptedAgent the whole run once', async (t) => {
    const { last, tick, history, runSoFar, assertReplays } = await cutSecondRun(t);
    await tick(1000);
    await last().end(history, runSoFar, REST, FINISHED);
    const [, run] = readRecording(await assertReplays());
    const chat = new Conversation({ agent: new ScriptedAgent([run]) });
    await chat.run();
    assert.equal(chat.failure, undefined);
    assert.equal(chat.turns.at(-1).text, 'Half and half');
  });

  it('does not rejoin a request that never left', async () => {
    const fetch = () => Promise.reject(new TypeError('fetch failed'));
    const live = new Conversation({ runtimeUrl: '/runtime', fetch });
    const recorder = new Recorder(live);
    await live.send('Hi');
    const replaying = new Conversation();
    await new Replay(replaying, recorder.save()).play();
    assert.deepEqual(viewOf(replaying), viewOf(live));
  });
});

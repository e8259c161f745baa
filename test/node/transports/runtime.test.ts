import assert from 'node:assert/strict';
import { describe, it, type TestContext } from 'node:test';
import { FINISHED, toSse } from '../wire/events.js';
import { transcript, until } from '../wire/harness.js';
import { GREETED, json, stream, hello, info, halfway, serve, atRuntime, type Answer } from './support.js';

describe('a runtime', () => {
  /** Opens a thread, starts a run, stops it, and runs again. */
  async function useEveryRoute(t: TestContext, discovery: Answer[]) {
    const stopped: Answer = (response) => {
      json({ stopped: true })(response);
      served.seen.at(-2)!.response.end(toSse([{ ...FINISHED, outcome: { type: 'cancelled' } }]));
    };
    let token = 0;
    const served = await serve(t, [...discovery, stream(''), halfway, stopped, hello], (url) => ({
      runtimeUrl: `${url}/api/?key=1`,
      agentId: 'a/b',
      headers: () => ({ 'x-token': `${token++}` }),
    }));
    const { chat, seen, errors } = served;
    chat.openThread('t 1');
    void chat.send('Hi');
    await until(() => transcript(chat).length === 2);
    chat.stop();
    await chat.send('Again');
    assert.deepEqual([transcript(chat).at(-1), errors], ['assistant: Hello', []]);
    seen.forEach(({ headers }, i) => assert.equal(headers['x-token'], `${i}`));
    return seen;
  }

  it('with many routes is asked for its info once', async (t) => {
    const seen = await useEveryRoute(t, [info]);
    assert.deepEqual(
      seen.map(({ route }) => route),
      [
        'GET /api/info?key=1',
        ...['connect', 'run', 'stop/t%201', 'run'].map((action) => `POST /api/agent/a%2Fb/${action}?key=1`),
      ],
    );
    assert.deepEqual(seen[3]!.body, { runId: seen[2]!.body.runId });
  });

  it('with a single route gets envelopes', async (t) => {
    const seen = (await useEveryRoute(t, [json({}, 405), info])).slice(1);
    assert(seen.every(({ route }) => route === 'POST /api/?key=1'));
    const params = { agentId: 'a/b' };
    assert.deepEqual(
      seen.map(({ body }) => [body.method, body.params]),
      [
        ['info', undefined],
        ['agent/connect', params],
        ['agent/run', params],
        ['agent/stop', { ...params, threadId: 't 1' }],
        ['agent/run', params],
      ],
    );
  });

  it('that never gave its info is asked again after Stop', async (t) => {
    const { chat, seen } = await serve(t, [() => {}, info, hello], atRuntime);
    void chat.send('Hi');
    await until(() => seen.length);
    chat.stop();
    await chat.run();
    assert.deepEqual(transcript(chat), GREETED);
  });
});

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { HttpAgent } from '@ag-ui/client';
import { map, Observable } from 'rxjs';
import { call, run, STARTED, toSse } from '../wire/events.js';
import { transcript, until, watch } from '../wire/harness.js';
import { json, stream, hello, halfway, serve } from './support.js';

describe('an agent in the page', () => {
  it("may be AG-UI's HttpAgent", async (t) => {
    const { chat, seen } = await serve(
      t,
      [stream(toSse(run(call('c', 't')))), hello, json({ error: 'No' }, 500), halfway, hello],
      (url) => ({ agent: new HttpAgent({ url }) }),
    );
    chat.registry.registerFrontendTool({ name: 't', description: '', handler: () => 'ok' });
    await chat.send('Hi');
    assert.deepEqual(transcript(chat), ['user: Hi', 't {} -> ok', 'assistant: Hello']);
    await chat.run();
    assert.match(chat.failure!.message, /500/);
    void chat.run();
    await until(() => transcript(chat).length === 4);
    chat.stop();
    await until(() => seen[3]!.response.closed);
    await chat.run();
    assert.equal(chat.failure, undefined);
  });

  it("runs an HttpAgent's middleware, in the order in which it was added", async (t) => {
    const tagWith = (tag: string) => (input, next) => {
      const forwardedProps = { tags: `${input.forwardedProps.tags ?? ''}${tag}` };
      const addTag = (event) => (event.delta ? { ...event, delta: event.delta + tag } : event);
      return next.run({ ...input, forwardedProps }).pipe(map(addTag));
    };
    const { chat, seen } = await serve(t, [hello], (url) => ({
      agent: new HttpAgent({ url }).use(tagWith('1'), tagWith('2')),
    }));
    await chat.send('Hi');
    assert.deepEqual(
      [seen[0]!.body.forwardedProps, transcript(chat)[1]],
      [{ tags: '12' }, 'assistant: Hello21'],
    );
  });

  it('is unsubscribed from on Stop, even one that comes while it subscribes', async () => {
    let subscribed = 0;
    const events = new Observable((subscriber) => {
      subscribed++;
      subscriber.next(STARTED);
      return () => subscribed--;
    });
    const { chat } = watch({ agent: { run: () => events } });
    const heard = new Promise((resolve) => chat.on('event', () => resolve(chat.stop())));
    await Promise.all([chat.send('Hi'), heard]);
    await until(() => subscribed === 0);
  });

  it('shares no object with the chat', async () => {
    const snapshot = { list: [1] };
    const { chat } = watch({
      agent: {
        async *run(input) {
          input.messages[0]!.content = 'Changed';
          yield* run({ type: 'STATE_SNAPSHOT', snapshot });
        },
      },
    });
    await chat.send('Hi');
    snapshot.list.push(2);
    assert.deepEqual([transcript(chat), chat.state], [['user: Hi'], { list: [1] }]);
  });

  it('fails the run with what it throws', async () => {
    const { chat } = watch({ agent: { run: () => assert.fail('No model') } });
    await chat.send('Hi');
    assert.deepEqual([chat.failure?.message, chat.status], ['No model', 'idle']);
  });
});

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { FINISHED, STARTED, toSse } from './wire/events.js';
import { transcript, until, watch } from './wire/harness.js';

const delta = (delta: string) => ({ type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta });
const encode = (event: object) => Buffer.from(toSse([event]));

/** Sends a message that is answered with these events, each a piece of its own, and then with `atEnd`. */
function answerWith(events: object[], atEnd: (stream: ReadableStreamDefaultController) => void) {
  const pieces = [STARTED, ...events].map(encode);
  const body = new ReadableStream(
    { pull: (stream) => (pieces.length ? stream.enqueue(pieces.shift()) : atEnd(stream)) },
    { highWaterMark: 0 },
  );
  const { chat } = watch({ agentUrl: '/agent', fetch: async () => new Response(body) });
  return { chat, sent: chat.send('Hi') };
}

describe('pieces that come in quick succession', () => {
  const words = [delta('One '), delta('two')];

  it('are shown when the stream falls silent', async () => {
    const { chat } = answerWith(words, () => {});
    await until(() => transcript(chat).at(-1) === 'assistant: One two');
    assert.equal(chat.status, 'running');
    chat.stop();
  });

  it('wait for no timer when the stream ends', async (t) => {
    t.mock.timers.enable({ apis: ['setTimeout'] });
    const { chat, sent } = answerWith([...words, FINISHED], (stream) => stream.close());
    await sent;
    assert.deepEqual([transcript(chat).at(-1), chat.failure], ['assistant: One two', undefined]);
  });

  it('are kept when the connection breaks', async () => {
    const { chat, sent } = answerWith(words, (stream) => stream.error(new Error('reset')));
    await sent;
    assert.deepEqual(
      [transcript(chat).at(-1), chat.failure?.code],
      ['assistant: One two (cut off)', 'network'],
    );
  });

  it('fail the run if one is refused, though the stream stays open', async () => {
    const event = JSON.parse('['.repeat(300) + ']'.repeat(300));
    const { chat, sent } = answerWith([...words, { type: 'RAW', event }], () => {});
    await sent;
    assert.deepEqual(
      [transcript(chat).at(-1), chat.failure?.code],
      ['assistant: One two (cut off)', 'json-too-deep'],
    );
  });
});

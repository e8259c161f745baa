import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import type { RunAgentInput } from '../../src/headless/index.js';
import {
  args,
  assistant,
  call,
  end,
  FINISHED,
  patch,
  result,
  run,
  snapshot,
  start,
  STARTED,
  state,
  text,
  toSse,
} from './wire/events.js';
import { converse, propsOf, streamOf, transcript, watch } from './wire/harness.js';

const MIB = 2 ** 20;
const nested = (levels: number) => `${'{"a":'.repeat(levels)}1${'}'.repeat(levels)}`;
const codesOf = (errors: { code: string }[]) => errors.map(({ code }) => code);

/** Answers a message with these pieces, and checks that the next message then works. Gives the error codes. */
async function errorsAfter(pieces: Iterable<Uint8Array>) {
  const bodies = [pieces, [Buffer.from(toSse(run(text('m', 'Fine'))))]];
  const { chat, errors } = watch({ agentUrl: '/agent', fetch: async () => streamOf(bodies.shift()!) });
  await chat.send('Hi');
  await chat.send('More');
  assert.deepEqual(
    [transcript(chat), chat.failure],
    [['user: Hi', 'user: More', 'assistant: Fine'], undefined],
  );
  return codesOf(errors);
}

describe('the size of an event', () => {
  function* eventOf(size: number) {
    const [head, tail] = ['{"type":"RAW","event":"', '"}'];
    yield Buffer.from(`data: ${head}`);
    yield Buffer.alloc(size - head.length - tail.length, 'x');
    yield Buffer.from(tail);
    yield Buffer.from(`\n\n${toSse([FINISHED])}`);
  }

  it('may be 64 MiB, and no more', async () => {
    assert.deepEqual(await errorsAfter(eventOf(64 * MIB)), []);
    assert.deepEqual(await errorsAfter(eventOf(64 * MIB + 1)), ['event-too-large']);
  });

  for (const [name, lineEnd] of [
    ['line', ''],
    ['run of data lines', '\ndata: '],
  ] as const) {
    it(`is refused in an endless ${name} once the limit is passed`, async () => {
      let read = 0;
      function* endless() {
        yield Buffer.from('data: ');
        for (const piece = Buffer.from('x'.repeat(MIB) + lineEnd); ; read++) yield piece;
      }
      assert.deepEqual(await errorsAfter(endless()), ['event-too-large']);
      assert(read <= 66, `${read} MiB were read`);
    });
  }

  it('bounds what a patch may copy', async () => {
    const doubling = Array.from({ length: 40 }, (_, i) => ({ op: 'copy', from: '', path: `/${i}` }));
    const { chat, send, sentBack, warnings } = converse(
      run(patch({ op: 'add', path: '/a', value: 'x'.repeat(MIB) }, ...doubling)),
    );
    await send();
    assert.deepEqual([chat.state, warnings], [{}, ['patch-failed']]);
    await sentBack();
  });
});

describe('the depth of JSON', () => {
  const stateOf = (levels: number) => [
    Buffer.from(`data: {"type":"STATE_SNAPSHOT","snapshot":${nested(levels)}}\n\n${toSse([FINISHED])}`),
  ];

  it('may be 256 levels in an event, and no more', async () => {
    assert.deepEqual(await errorsAfter(stateOf(256)), []);
    for (const levels of [257, 1e6]) assert.deepEqual(await errorsAfter(stateOf(levels)), ['json-too-deep']);
  });

  it('is limited for an agent in the page too', async () => {
    const { send, sentBack, errors } = converse(run(state(JSON.parse(nested(1e5)))));
    await send();
    assert.deepEqual(codesOf(errors), ['json-too-deep']);
    await sentBack();
  });

  it('does not count brackets in strings', async () => {
    const words = '\\"[{'.repeat(300);
    const { chat, send } = converse(run(text('m', words), call('c', 't', JSON.stringify({ words }))));
    await send();
    assert.deepEqual([propsOf(chat, 'c').args, chat.failure], [{ words }, undefined]);
  });

  it('does not fail the runs that echo what was accepted', async () => {
    const deep = JSON.parse(nested(256));
    const echo = (input: RunAgentInput) => [
      { ...STARTED, input },
      state(input.state),
      snapshot(...input.messages),
      FINISHED,
    ];
    const { send, errors } = converse(
      run(state(deep), { ...start('c', 't'), metadata: deep }, end('c')),
      echo,
    );
    await send();
    await send();
    assert.deepEqual(errors, []);
  });

  it('cannot be passed by patches', async () => {
    const add = (levels: number) =>
      patch({ op: 'add', path: '/a'.repeat(200), value: JSON.parse(nested(levels)) });
    const { chat, send, warnings } = converse(run(state(JSON.parse(nested(200))), add(56), add(57)));
    await send();
    assert.deepEqual([JSON.stringify(chat.state), warnings], [nested(256), ['patch-failed']]);
  });

  it('may be 256 levels in arguments', async () => {
    const { send, handle, errors } = converse(run(call('c', 't', nested(256))));
    const ran = handle('t');
    await send();
    assert.deepEqual([JSON.stringify(ran[0]), errors], [nested(256), []]);
  });

  it('fails only the call whose arguments pass it, at once, and tells the model', async () => {
    const check = () =>
      assert.deepEqual([propsOf(chat, 'c').error?.kind, codesOf(errors)], ['failed', ['json-too-deep']]);
    const { chat, send, handle, errors } = converse(
      run(
        start('c', 't'),
        args('c', '{"a":'),
        args('c', '['.repeat(256)),
        check,
        args('c', '['.repeat(1e5)),
        end('c'),
        call('d', 't'),
      ),
    );
    const ran = handle('t');
    const { messages } = await send();
    assert.deepEqual([ran, codesOf(errors), chat.failure], [[{}], ['json-too-deep'], undefined]);
    assert.deepEqual(messages[1], assistant('c', undefined, ['c', 't', '{}']));
    assert.match(String(messages[2]!.content), /deeper than 256 levels/);
  });

  it('fails a call that passes it in a snapshot, or that the server answers', async () => {
    const inSnapshot = (input: RunAgentInput) =>
      run(snapshot(...input.messages, assistant('m', undefined, ['c', 't', nested(257)])));
    for (const reply of [inSnapshot, run(call('c', 't', nested(257)), result('c', 'ok'))]) {
      const { chat, send, sentBack, errors } = converse(reply);
      await send();
      assert.deepEqual([propsOf(chat, 'c').error?.kind, codesOf(errors)], ['failed', ['json-too-deep']]);
      await sentBack();
    }
  });
});

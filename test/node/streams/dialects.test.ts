import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { z } from 'zod/v3';
import { appendedText } from '../../../src/core/view-model/appended-text.js';
import {
  assistant,
  call,
  content,
  reasoning,
  result,
  run,
  snapshot,
  STARTED,
  text,
  textEnd,
  textStart,
  tool,
} from '../wire/events.js';
import { converse } from '../wire/harness.js';
import { callChunk, encrypted, shows, textChunk, userOf } from './support.js';

describe('an encrypted value', () => {
  it('goes back with its reasoning, although a snapshot has only the reply', async () => {
    const { send, sentBack } = converse((input) =>
      run(
        reasoning('r', 'Hm'),
        encrypted('message', 'r', 'secret'),
        text('m', 'Yes'),
        snapshot(userOf(input), assistant('m', 'Yes')),
      ),
    );
    await send();
    assert.deepEqual(await sentBack(), [
      { id: 'r', role: 'reasoning', content: 'Hm', encryptedValue: 'secret' },
      assistant('m', 'Yes'),
    ]);
  });

  it('goes back with its tool message, although a snapshot repeats the message without it', async () => {
    const { send, sentBack, warnings } = converse((input) =>
      run(
        call('c', 't', '{}', 'm'),
        result('c', 'ok'),
        encrypted('message', 'r-c', 'secret'),
        snapshot(userOf(input), assistant('m', undefined, ['c', 't', '{}']), tool('c', 'ok')),
      ),
    );
    await send();
    assert.deepEqual(
      [(await sentBack())[1], warnings],
      [{ ...tool('c', 'ok'), encryptedValue: 'secret' }, []],
    );
  });
});

describe('a content part of an unknown type', () => {
  const hologram = { type: 'hologram', source: { type: 'url', value: 'x' } };
  const words = (text: string) => ({ type: 'text', text });

  it('is left out of a message, whose other parts stay', async () => {
    const parts = [words('before'), hologram, words('after')];
    const { chat, send, warnings } = converse(run(snapshot({ id: 'u', role: 'user', content: parts })));
    await send();
    assert.deepEqual(
      [chat.messages[0]!.content, warnings],
      [[words('before'), words('after')], ['unknown-part']],
    );
  });

  it('is left out of a result, unless the result is only a list of objects', async () => {
    const { chat, send } = converse(
      run(
        call('a', 'a'),
        result('a', [words('A'), hologram]),
        call('b', 'b'),
        result('b', [{ type: 'cat' }]),
      ),
    );
    await send();
    const results = chat.messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    assert.deepEqual(results, [[words('A')], '[{"type":"cat"}]']);
  });
});

describe('a chunk that does not name its sub-agent', () => {
  const tag = { subagentRunId: 's' };
  shows('continues its message', run(textChunk('One', 'm', tag), textChunk(' two')), ['assistant: One two']);
  shows('continues its call', run({ ...callChunk('{"n"', 'c', 't'), ...tag }, callChunk(':1}')), [
    't {"n":1} -> ',
  ]);
  shows(
    "continues the agent's own message if that is open too",
    run(textChunk('Own', 'own'), textChunk('Sub', 'sub', tag), textChunk('!')),
    ['assistant: Own!', 'assistant: Sub'],
  );
});

describe('a reply that starts with <think>', () => {
  const REPLY = '\n<think>\nIs 1 < 2? </b></think>\n\nYes, **1 < 2**. <think>stays</think>';
  const partsOf = (chat) => chat.turns[1]?.parts.map(({ type, text }) => `${type}: ${text}`) ?? [];

  for (const size of [1, 3, 5, REPLY.length]) {
    it(`shows that as reasoning in deltas of ${size}, never shows a tag, and sends it back as it came`, async () => {
      const expected = ['reasoning: Is 1 < 2? </b>', 'text: Yes, **1 < 2**. <think>stays</think>'];
      const look = () =>
        partsOf(chat).forEach((line, index) => assert(expected[index]!.startsWith(line), line));
      const deltas = REPLY.match(new RegExp(`[^]{1,${size}}`, 'g'))!;
      const { chat, send, sentBack } = converse(
        run(
          textStart('m'),
          deltas.flatMap((delta) => [content('m', delta), look]),
          textEnd('m'),
        ),
      );
      await send();
      assert.deepEqual(partsOf(chat), expected);
      assert.equal(chat.turns[1]!.text, 'Yes, **1 < 2**. <think>stays</think>');
      assert.deepEqual(await sentBack(), [assistant('m', REPLY)]);
    });
  }

  it('ends the reasoning when the answer begins, and tells a view only what each part has gained', async () => {
    const seen: any[] = [];
    const look = () => seen.push(chat.turns[1]!.parts);
    const { chat, send } = converse(
      run(
        textStart('m'),
        content('m', '<think>A'),
        look,
        content('m', 'B</think>C'),
        look,
        content('m', 'D'),
        look,
      ),
    );
    await send();
    assert.deepEqual(
      seen[1].map(({ streaming }) => streaming),
      [false, true],
    );
    assert.deepEqual(
      [appendedText(seen[0][0], seen[1][0]), appendedText(seen[1][1], seen[2][1])],
      ['B', 'D'],
    );
    assert.equal(seen[2][0], seen[1][0]);
  });

  it('is interrupted reasoning if it is cut off before the closing tag', async () => {
    const { chat, send } = converse([STARTED, textStart('m'), content('m', '<think>Hm')]);
    await send();
    assert.deepEqual([partsOf(chat), chat.turns[1]!.interrupted], [['reasoning: Hm'], true]);
  });

  it('is not a reply that only looks like it at first', async () => {
    for (const reply of ['<th', '<thing>', 'So <think>no</think>']) {
      const { chat, send } = converse(run(text('m', reply)));
      await send();
      assert.deepEqual(partsOf(chat), [`text: ${reply}`]);
    }
  });
});

describe('a zod 3 schema', () => {
  async function offered(parameters) {
    const { chat, send } = converse();
    chat.registry.registerFrontendTool({ name: 't', description: '', parameters, handler() {} });
    return (await send()).tools[0]!.parameters.properties;
  }

  it('that is used twice is written out twice', async () => {
    const place = z.object({ city: z.string() });
    const { from, to } = await offered(z.object({ from: place, to: place.describe('Where to') }));
    assert.deepEqual(to, { ...from, description: 'Where to' });
    assert.deepEqual(from.properties, { city: { type: 'string' } });
  });

  it('that contains itself keeps its reference', async () => {
    const node: z.ZodType = z.object({ children: z.array(z.lazy(() => node)) });
    const { root } = await offered(z.object({ root: node }));
    assert.deepEqual(root.properties.children.items, { $ref: '#/properties/root' });
  });
});

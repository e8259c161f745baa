import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { args, content, end, run, start, textStart } from '../wire/events.js';
import { converse, propsOf } from '../wire/harness.js';

describe('arguments that are streaming', () => {
  /** The card's arguments at the start, and after each delta. */
  async function partials(deltas: string[]) {
    const seen: Record<string, unknown[]>[] = [];
    const look = () => seen.push(propsOf(chat, 'c').args as never);
    const { chat, send } = converse(
      run(
        start('c', 't'),
        look,
        deltas.flatMap((delta) => [args('c', delta), look]),
        end('c'),
        look,
      ),
    );
    await send();
    return seen;
  }

  it('show open strings, and hold back keys, numbers and escapes until they are whole', async () => {
    assert.deepEqual(await partials(['{"ti', 'tle":"Ca', 'f\\u00', 'e9","n":1', '2,"list":[tr', 'ue]}']), [
      {},
      {},
      { title: 'Ca' },
      { title: 'Caf' },
      { title: 'Café' },
      { title: 'Café', n: 12, list: [] },
      { title: 'Café', n: 12, list: [true] },
      { title: 'Café', n: 12, list: [true] },
    ]);
  });

  it('give a new identity to what changed, and to nothing else', async () => {
    const [, first, second, third, fourth, last] = await partials([
      '{"done":[{"a":1}],"rows":[{"a":1},{"a":"x',
      'y',
      '"}],"ke',
      'y":1}',
    ]);
    assert.deepEqual(first!.rows, [{ a: 1 }, { a: 'x' }]);
    assert.notEqual(second!.rows, first!.rows);
    assert.notEqual(second!.rows![1], first!.rows![1]);
    assert.equal(second!.rows![0], first!.rows![0]);
    assert.equal(third, second);
    assert.equal(fourth!.rows, second!.rows);
    assert.equal(last, fourth);
    assert.equal(last!.done, first!.done);
  });

  it('cost the same for each delta, however much came before', async (t) => {
    const parse = t.mock.method(JSON, 'parse');
    const entries = t.mock.method(Object, 'entries');
    async function work(rows: number) {
      for (const { mock } of [parse, entries]) mock.resetCalls();
      const seen = await partials([
        '{"rows":[',
        ...Array<string>(rows).fill('{"cells":{"a":"text"}},'),
        '0]}',
      ]);
      assert.equal(seen.at(-1)!.rows!.length, rows + 1);
      const parsed = parse.mock.calls.reduce((sum, call) => sum + call.arguments[0].length, 0);
      return [parsed, entries.mock.callCount()];
    }
    const [few, many] = [await work(50), await work(400)];
    many.forEach((count, i) => assert(count <= few[i]! * 8, `${few[i]} grew to ${count}`));
  });

  it('wake only their own card, as text wakes only its own message', async () => {
    const woken: string[] = [];
    const listen = () => {
      for (const entry of chat.entries)
        entry.subscribe((change) => woken.push(`${entry.key.split('@')[0]} ${change}`));
      chat.on('change', () => woken.push('all'));
    };
    const check = () => assert.deepEqual(woken, ['assistant:m delta', 'call:c delta']);
    const { chat, send } = converse(
      run(start('c', 't'), textStart('m'), listen, content('m', 'B'), args('c', '{"a":"b'), check),
    );
    await send();
  });
});

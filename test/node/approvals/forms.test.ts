// The rules that the built-in forms of the element and of React Native share.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { CHECKED, entryOf } from '../../../src/core/forms/entries.js';
import { answerInterrupt, interruptForm, rootField } from '../../../src/core/forms/questions.js';
import { readForm } from '../../../src/core/forms/read-form.js';
import { start } from '../core/harness.js';
import { pay, settle, viewOf } from './support.js';

async function ask(fields, steps = []) {
  const interrupt = { id: 'i1', reason: 'input_required', ...fields };
  const { chat, agent } = start(({ resume }) => (resume ? 'Done' : [...steps, { interrupt }]));
  await chat.send('go');
  async function sentPayload() {
    await settle(chat);
    return agent.requests[1]?.resume[0].payload;
  }
  return { part: viewOf(chat).interrupt(), sentPayload };
}

describe("an interrupt's form", () => {
  it('sends no answer that the schema refuses', async () => {
    const { part, sentPayload } = await ask({ responseSchema: { type: 'string', pattern: '^\\d+$' } });
    assert.match(await answerInterrupt(part, 'abc'), /pattern/);
    assert.equal(await sentPayload(), undefined);
  });

  it('leaves the check to the server if the schema cannot be used here', async () => {
    const responseSchema = { type: 'string', pattern: '(?P<area>\\d+)' };
    const { part, sentPayload } = await ask({ responseSchema });
    assert.equal(await answerInterrupt(part, '555'), undefined);
    assert.equal(await sentPayload(), '555');
  });

  it('does not take a tick box for the field of the reason, whatever its name', async () => {
    const properties = { approved: { type: 'boolean' }, sendMessage: { type: 'boolean' } };
    const fields = { reason: 'tool_call', toolCallId: 'c1', responseSchema: { type: 'object', properties } };
    const { part, sentPayload } = await ask(fields, [pay('c1')]);
    assert.equal(interruptForm(part).hasReason, true);
    part.decline('Too much');
    assert.deepEqual(await sentPayload(), { approved: false, reason: 'Too much' });
  });
});

it('an edit of the arguments adds only the optional fields that the person changed', () => {
  const properties = { to: { type: 'string' }, notify: { type: 'boolean' }, urgent: { type: 'boolean' } };
  const original = { to: 'Ann' };
  const field = rootField({ schema: { type: 'object', properties, required: ['to'] }, original }, '');
  const [, untouched] = entryOf(field, original);
  assert.deepEqual(readForm(field, ['Bob', untouched, CHECKED], original).value, { to: 'Bob', urgent: true });
});

describe('an edit leaves the fields beside it exactly as they were', () => {
  const properties = {
    guests: { type: 'number' },
    at: { type: 'string', format: 'date-time' },
    note: { type: 'string' },
    vegan: { type: 'boolean' },
  };
  const booking = { type: 'object', properties, required: ['guests', 'at', 'note'] };
  const lunch = { guests: 2, at: '2031-05-01T12:00:30+02:00', note: '' };
  const dinner = { guests: 3, at: '2031-05-01T19:00:30+02:00', note: '' };

  function edit(schema, original, change) {
    const field = rootField({ schema, original }, '');
    const entry = entryOf(field, original);
    change(entry);
    const { value, problems } = readForm(field, entry, original);
    assert.equal(problems.size, 0);
    return value;
  }

  it('in a row of a list, although the row before it was removed', () => {
    const value = edit({ type: 'array', items: booking }, [lunch, dinner], (rows) => {
      rows.shift();
      rows[0][0] = '4';
    });
    assert.deepEqual(value, [{ ...dinner, guests: 4 }]);
  });

  it('in the chosen object of a union', () => {
    const other = { type: 'object', properties: { code: { type: 'string' } }, required: ['code'] };
    const value = edit({ anyOf: [booking, other] }, lunch, ([, fields]) => (fields[0] = '4'));
    assert.deepEqual(value, { ...lunch, guests: 4 });
  });

  it('but gives a new row nothing that the form does not show', () => {
    const value = edit({ type: 'array', items: booking }, [{ ...lunch, id: 7 }], (rows) => {
      rows.push(rows[0].with(0, '4'));
    });
    assert.deepEqual(value, [
      { ...lunch, id: 7 },
      { ...lunch, guests: 4 },
    ]);
  });
});

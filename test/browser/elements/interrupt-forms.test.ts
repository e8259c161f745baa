import { sendKeys } from '@web/test-runner-commands';
import 'axe-core/axe.min.js';
import { expect } from 'chai';
import * as z from 'zod';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { all, buttons, mountChat, press, textOf, texts, until } from './harness.js';

declare const axe: typeof import('axe-core');

const orNull = (schema: object) => ({ anyOf: [schema, { type: 'null' }] });

/** A booking, in the forms that Pydantic 2 writes. */
const PYDANTIC = {
  $defs: {
    Cabin: { enum: ['economy', 'business'], title: 'Cabin', type: 'string' },
    Address: {
      properties: {
        city: { title: 'City', type: 'string' },
        zip: { pattern: '^\\d{4}$', title: 'Zip', type: 'string' },
      },
      required: ['city', 'zip'],
      title: 'Address',
      type: 'object',
    },
  },
  properties: {
    seat_class: { $ref: '#/$defs/Cabin' },
    leaves: { format: 'date-time', title: 'Leaves', type: 'string' },
    names: { items: { type: 'string' }, title: 'Names', type: 'array' },
    home: { $ref: '#/$defs/Address' },
    billing: { ...orNull({ $ref: '#/$defs/Address' }), default: null },
    meals: {
      ...orNull({ items: { type: 'string' }, minItems: 1, type: 'array' }),
      default: null,
      title: 'Meals',
    },
    bags: { ...orNull({ type: 'integer', minimum: 1 }), title: 'Bags' },
  },
  required: ['seat_class', 'leaves', 'names', 'home', 'bags'],
  title: 'Booking',
  type: 'object',
};

function formOf(chat: any) {
  const field = (label: string) => all(chat, 'label').find((each) => textOf(each).startsWith(label))?.control;
  function fill(label: string, value: string) {
    field(label).value = value;
    field(label).dispatchEvent(new Event('input', { bubbles: true }));
  }
  /** Each error, behind the label of its field. */
  const errors = () =>
    all(chat, 'form [role=alert]').map(
      (each) => `${textOf(each.parentElement.firstElementChild)}: ${textOf(each)}`,
    );
  return { field, fill, errors };
}

async function ask(interrupt: object) {
  const { chat, agent } = mountChat([[{ interrupt }], 'Thanks']);
  await chat.send('Hi');
  await until(() => all(chat, '.question form').length);
  const answer = async () => (await until(() => agent.requests[1]?.resume))[0]!.payload;
  return { chat, answer, ...formOf(chat) };
}

describe("an interrupt's form", () => {
  it('has a fitting control for all that Pydantic writes, and each error at its field', async () => {
    const { chat, answer, field, fill, errors } = await ask({ responseSchema: PYDANTIC });
    expect(['Seat class', 'Leaves', 'Names 1', 'City', 'Bags'].map((label) => field(label).type)).to.eql([
      'select-one',
      'datetime-local',
      'text',
      'text',
      'number',
    ]);
    fill('Bags', '0');
    fill('Zip', '12');
    await press(chat, 'Submit');
    await until(() => errors().length);
    expect(errors()).to.eql([
      'Seat class: Fill this in.',
      'Leaves: Fill this in.',
      'City: Fill this in.',
      'Bags (optional): Enter 1 or more.',
    ]);
    expect(chat.shadowRoot!.activeElement === field('Seat class')).to.be.true;
    expect((await axe.run(chat)).violations.map(({ id }) => id)).to.eql([]);

    for (const [label, value] of Object.entries({
      'Seat class': '1',
      Leaves: '2031-05-04T09:30',
      'Names 1': 'Ada',
    })) {
      fill(label, value);
    }
    fill('City', 'Oslo');
    fill('Bags', '');
    await press(chat, 'Submit');
    await until(() => errors().length);
    expect(errors()).to.eql(['Zip: This is not in the expected form.']);
    fill('Zip', '0150');
    await press(chat, 'Submit');
    expect(await answer()).to.eql({
      seat_class: 'business',
      leaves: new Date('2031-05-04T09:30').toISOString(),
      names: ['Ada'],
      home: { city: 'Oslo', zip: '0150' },
      bags: null,
    });
  });

  it("gives an answer that zod's own schema accepts, for unions and recursion too", async () => {
    const node: z.ZodType = z.object({ name: z.string(), child: z.lazy(() => node).optional() });
    const schema = z.object({
      at: z.iso.datetime(),
      tags: z.array(z.string()).min(1).optional(),
      urgent: z.boolean().nullable(),
      pay: z.discriminatedUnion('by', [
        z.object({ by: z.literal('card'), digits: z.string() }),
        z.object({ by: z.literal('invoice'), days: z.int() }),
      ]),
      tree: node.optional(),
    });
    const { chat, answer, fill } = await ask({ responseSchema: z.toJSONSchema(schema) });
    fill('At', '2031-05-04T09:30');
    fill('Pay', '1');
    fill('Days', '30');
    await press(chat, 'Submit');
    const expected = {
      at: new Date('2031-05-04T09:30').toISOString(),
      urgent: null,
      pay: { by: 'invoice', days: 30 },
    };
    expect(schema.parse(await answer())).to.eql(expected);
  });

  it('asks for consent with a tick box, and adds no item to a list by itself', async () => {
    const schema = z.object({ terms: z.literal(true), flags: z.array(z.boolean()) });
    const { chat, answer, field, errors } = await ask({ responseSchema: z.toJSONSchema(schema) });
    await press(chat, 'Submit');
    await until(() => errors().length);
    expect(errors()).to.eql(['Terms: Fill this in.']);
    field('Terms').click();
    await press(chat, 'Submit');
    expect(await answer()).to.eql({ terms: true, flags: [] });
  });

  it('takes text or a number where both are allowed, and has one menu for a union of enums', async () => {
    const either = z.union([z.number(), z.string()]);
    const size = z.union([z.enum(['S', 'M']), z.literal('L')]);
    const seat = z.union([z.int(), z.string()]);
    const responseSchema = z.toJSONSchema(z.object({ seat, gate: either, row: either, size }));
    const { chat, answer, fill } = await ask({ responseSchema });
    fill('Seat', '12A');
    fill('Gate', 'B');
    fill('Row', '7');
    fill('Size', '2');
    await press(chat, 'Submit');
    expect(await answer()).to.eql({ seat: '12A', gate: 'B', row: 7, size: 'L' });
  });

  it('does not let a default bring back what the person cleared', async () => {
    const schema = z.object({
      copy: z.string().default('boss@example.com'),
      options: z.object({ recursive: z.boolean() }).default({ recursive: true }),
    });
    const { chat, answer, field, fill } = await ask({
      responseSchema: z.toJSONSchema(schema, { io: 'input' }),
    });
    fill('Copy', '');
    field('Recursive').click();
    await press(chat, 'Submit');
    expect(schema.parse(await answer())).to.eql({ copy: '', options: { recursive: false } });
  });

  it('comes back with what was typed when the server refuses the answer', async () => {
    const agent = new ScriptedAgent([[{ interrupt: { message: 'Your code?' } }]]);
    async function fetch(_: unknown, { body, signal }: any) {
      const input = JSON.parse(body);
      if (input.resume) return new Response('That code is wrong', { status: 422 });
      let text = '';
      for await (const event of agent.run(input, { signal })) text += `data: ${JSON.stringify(event)}\n\n`;
      return new Response(text, { headers: { 'content-type': 'text/event-stream' } });
    }
    const { chat } = mountChat([], { agent: undefined, agentUrl: '/agent', fetch } as object);
    const { field } = formOf(chat);
    await chat.send('Hi');
    (await until(() => field('Your answer'))).focus();
    await sendKeys({ type: '1234' });
    await sendKeys({ press: 'Enter' });
    await until(() => textOf(chat.shadowRoot!).includes('That code is wrong') && chat.status === 'waiting');
    await until(() => field('Your answer')?.value === '1234');
  });

  it('keeps what was typed over a reload, apart from a password', async () => {
    const properties = { user: { type: 'string' }, pin: { type: 'string', format: 'password' } };
    const stored = { persist: `forms-${Math.random()}`, threadId: 't' };
    const { chat } = mountChat([[{ interrupt: { responseSchema: { properties } } }]], stored);
    await chat.send('Hi');
    await until(() => formOf(chat).field('User'));
    formOf(chat).fill('User', 'Ada');
    formOf(chat).fill('Pin', '1234');
    const other = mountChat([], stored).chat;
    await until(() => (other.turns.at(-1)?.parts.at(-1) as any)?.cardState);

    const { field } = formOf(mountChat([], stored).chat);
    await until(() => field('User'));
    expect([field('User').value, field('Pin').value]).to.eql(['Ada', '']);
  });

  it('says at once when its time is over', async () => {
    const { chat } = mountChat([
      () => [{ interrupt: { expiresAt: new Date(Date.now() + 500).toISOString() } }],
    ]);
    await chat.send('Hi');
    await until(() => texts(chat, 'card')[0]?.includes('This request has expired.'));
    expect(buttons(chat, 'Submit')).to.eql([]);
  });
});

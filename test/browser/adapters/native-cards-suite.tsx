import { expect } from 'chai';
import { useEffect } from 'react';
import { Button, Text } from 'react-native';
import * as z from 'zod';
import {
  useActivityRenderer,
  useFrontendTool,
  useGroupRenderer,
  useHumanInTheLoop,
  useInterrupt,
  useRenderTool,
} from '../../../src/adapters/react-native/index.js';
import { mountChat } from './native-chat-support.js';
import { expectNoise, resultsOf, until } from './support.js';

describe('the native chat: cards', () => {
  it("draws the host's card, and the built-in one for a call that has none or whose card throws", async () => {
    expectNoise();
    const errors: string[] = [];
    function useHooks() {
      useRenderTool({
        name: 'weather',
        render: ({ args, result }) => (
          <Text>
            {args.city} is {result}
          </Text>
        ),
      });
      useActivityRenderer({
        activityType: 'plan',
        render: ({ content }) => <Text>Step {content.step}</Text>,
      });
      useRenderTool({
        name: 'broken',
        render: () => {
          throw new Error('Oops');
        },
      });
    }
    const steps = [
      { tool: 'search', args: { query: 'fjords' }, result: { hits: 3 } },
      { tool: 'weather', args: { city: 'Oslo' }, result: 'cold' },
      { activity: 'plan', content: { step: 2 } },
      { tool: 'broken', result: 'ok' },
      'Done.',
    ];
    const chat = await mountChat([steps], { useHooks, chat: { onError: ({ code }) => errors.push(code) } });
    await chat.send('Hi');
    await chat.reads('search\nfjords\nDone\nOslo is cold\nStep 2\nbroken\nDone\nDone.');
    await chat.press('search');
    await chat.reads('Result\n{\n  "hits": 3\n}');
    expect(errors).to.eql(['renderer-failed']);
  });

  it('folds calls into a group, and a card stays mounted when it joins one', async () => {
    let mounts = 0;
    function Row({ args }) {
      useEffect(() => void mounts++, []);
      return <Text>Row {args.n}</Text>;
    }
    const steps = [
      { tool: 'row', args: { n: 1 }, result: 'a' },
      { pause: true },
      { tool: 'search', result: 'b' },
      'Done.',
    ];
    const chat = await mountChat([steps], {
      useHooks: () => useRenderTool({ name: 'row', group: true, render: Row }),
    });
    await chat.send('Hi');
    await chat.reads('Row 1');
    const mountsBefore = mounts;
    chat.agent.resume();
    await chat.reads('2 tool calls\nrow, search\nDone.');
    await chat.press('2 tool calls');
    await chat.reads('Row 1\nsearch');
    expect(mounts).to.equal(mountsBefore);
  });

  it("keeps a sub-agent's question in view, and takes a renderer for the line", async () => {
    function useHooks() {
      useGroupRenderer({
        render: ({ name, status }) => (
          <Text>
            {name} is {status}
          </Text>
        ),
      });
      useHumanInTheLoop({
        name: 'confirm',
        group: true,
        render: ({ respond }) => <Button title="Go" onPress={() => respond?.('yes')} />,
      });
    }
    const steps = [
      { type: 'SUBAGENT_STARTED', subagentRunId: 's1', name: 'Booker' },
      {
        type: 'TOOL_CALL_CHUNK',
        subagentRunId: 's1',
        toolCallId: 'c1',
        toolCallName: 'confirm',
        delta: '{}',
      },
      { type: 'SUBAGENT_FINISHED', subagentRunId: 's1' },
    ];
    const chat = await mountChat([steps, 'Booked.'], { useHooks });
    await chat.send('Hi');
    await chat.reads('Booker is waiting');
    expect(chat.control('Booker').ariaDisabled).to.equal('true');
    await chat.press('Go');
    await chat.reads('Booked.');
    expect(resultsOf(chat.agent.requests[1])).to.eql(['yes']);
  });

  describe('an approval', () => {
    async function ask(...later) {
      const ran: unknown[] = [];
      const tool = {
        name: 'pay',
        title: 'Pay the bill',
        parameters: z.object({ euros: z.number().max(100) }),
        needsApproval: ({ euros }) => `This costs €${euros}.`,
        allowEdit: true,
        allowAlways: true,
        handler: ({ euros }) => ran.push(euros) && 'paid',
      };
      const chat = await mountChat([[{ tool: 'pay', args: { euros: 12 } }], ...later], {
        useHooks: () => useFrontendTool(tool),
      });
      await chat.send('Hi');
      await chat.reads('Pay the bill\nNeeds your approval\nThis costs €12.\nEuros\n12');
      return { chat, ran };
    }

    it('runs the handler with edited arguments, once they are valid', async () => {
      const { chat, ran } = await ask('Paid.');
      chat
        .all('[role=button]')
        .find((button) => button.textContent === 'Edit')!
        .click();
      await chat.type('Euros', '500');
      await chat.press('Approve');
      await chat.reads('Enter 100 or less.');
      await chat.type('Euros', '9');
      expect(chat.shows('Enter 100 or less.')).to.equal(false);
      await chat.press('Approve');
      await chat.reads('Paid.');
      expect(ran).to.eql([9]);
    });

    it('tells the agent why it was declined', async () => {
      const { chat, ran } = await ask('Fine.');
      await chat.type('Reason for declining', 'Too dear');
      await chat.press('Decline');
      await chat.reads('Declined\nFine.');
      expect(resultsOf(chat.agent.requests[1])[0]).to.contain('Too dear');
      expect(ran).to.eql([]);
    });

    it('can be given for always, and taken back', async () => {
      const call = (euros) => [{ tool: 'pay', args: { euros } }];
      const { chat, ran } = await ask(['Next.', ...call(13)], 'Paid twice.', call(14));
      await chat.press('Always allow');
      await chat.reads('Paid twice.');
      await chat.press('Ask me next time');
      await chat.send('Again');
      await chat.reads('This costs €14.');
      expect(ran).to.eql([12, 13]);
    });
  });

  it("answers an interrupt's form with every kind of field", async () => {
    const branch = (kind, key) => ({
      type: 'object',
      required: [key],
      properties: { kind: { const: kind }, [key]: { type: 'string' } },
    });
    const properties = {
      email: { type: 'string', format: 'email' },
      seats: { type: 'integer' },
      cabin: { enum: ['economy', 'business'] },
      meals: { type: 'array', items: { enum: ['lunch', 'dinner'] } },
      insured: { type: 'boolean' },
      guests: { type: 'array', items: { type: 'string' } },
      payment: { oneOf: [branch('card', 'digits'), branch('invoice', 'company')] },
    };
    const responseSchema = { type: 'object', properties, required: ['email'] };
    const chat = await mountChat([[{ interrupt: { message: 'Details?', responseSchema } }], 'Thanks.']);
    await chat.send('Hi');
    await chat.press('Submit');
    await chat.reads('Fill this in.');
    await chat.type('Email', 'ada');
    await chat.press('Submit');
    await chat.reads('Enter an email address.');
    await chat.type('Email', 'ada@example.com');
    await chat.type('Seats', '2');
    for (const name of ['business', 'dinner', 'lunch', 'Insured', 'Add', 'Invoice']) await chat.press(name);
    await chat.type('Guests 1', 'Bo');
    await chat.type('Guests 2', 'Cy');
    await chat.press('Remove Guests 1');
    await chat.type('Company', 'Acme');
    await chat.press('Submit');
    await chat.reads('Answered');
    await chat.reads('Thanks.');
    expect(chat.agent.requests[1].resume[0].payload).to.eql({
      email: 'ada@example.com',
      seats: 2,
      cabin: 'business',
      meals: ['lunch', 'dinner'],
      insured: true,
      guests: ['Cy'],
      payment: { kind: 'invoice', company: 'Acme' },
    });
  });

  it("answers a server's approval, and lets a hook draw an interrupt in the chat", async () => {
    const render = ({ resolve }) => <Button title="Blue" onPress={() => resolve('blue')} />;
    const interrupt = [
      { reason: 'tool_call', toolCallId: 'c1', message: 'Delete it?' },
      { reason: 'colour' },
    ];
    const chat = await mountChat([[{ tool: 'remove', id: 'c1' }, { interrupt }], 'Gone.'], {
      useHooks: () => useInterrupt({ reason: 'colour', renderInChat: true, render }),
    });
    await chat.send('Hi');
    await chat.press('Approve');
    await chat.reads('Approved');
    await chat.press('Blue');
    await until(() => chat.agent.requests[1]);
    expect(chat.agent.requests[1].resume.map(({ payload }) => payload)).to.eql([{ approved: true }, 'blue']);
  });
});

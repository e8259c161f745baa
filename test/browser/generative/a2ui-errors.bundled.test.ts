import { expect } from 'chai';
import { activity, column, face, operation, show, surface, text } from './a2ui-support.js';
import { mountChat, pause, until } from './support.js';

describe('A2UI that cannot be drawn', () => {
  const doubling = Array.from({ length: 40 }, (_, n) => ({
    id: n ? `n${n}` : 'root',
    component: 'Row',
    children: [`n${n + 1}`, `n${n + 1}`],
  }));
  const chain = Array.from({ length: 100 }, (_, n) => ({
    id: n ? `n${n}` : 'root',
    component: 'Card',
    child: `n${n + 1}`,
  }));
  const template = (id: string, componentId: string) => ({
    id,
    component: 'List',
    children: { componentId, path: '/rows' },
  });
  const cases = {
    'an unknown component': [surface([{ id: 'root', component: 'Chart' }]), /no component “Chart”/],
    'a missing property': [surface([{ id: 'root', component: 'Text' }]), /Text “root” has no valid “text”/],
    'an unknown function': [surface([text('root', { call: 'shout', args: {} })]), /no function “shout”/],
    'no root': [surface([face]), /“root” never came/],
    'a cycle': [
      surface([
        { id: 'root', component: 'Card', child: 'a' },
        { id: 'a', component: 'Card', child: 'root' },
      ]),
      /contains itself/,
    ],
    'a surface that doubles at each level': [surface(doubling), /more than 5000/],
    'templates that multiply': [
      surface([template('root', 'a'), template('a', 'face'), face], { rows: Array(100).fill(0) }),
      /more than 5000/,
    ],
    'deep nesting': [surface(chain), /more than 64 levels/],
    'a write to a prototype': [
      activity({ a2ui_operations: [operation('updateDataModel', { path: '/__proto__/x', value: 1 })] }),
      /Forbidden path/,
    ],
    'an unknown operation': [
      activity({ a2ui_operations: [{ paintSurface: {} }] }),
      /not an A2UI v0.9 operation/,
    ],
    'A2UI 0.8': [
      activity({ operations: [{ beginRendering: { surfaceId: 's', root: 'root' } }] }),
      /A2UI v0.8 is not supported/,
    ],
    'an operation of A2UI 1.0': [
      activity({ a2ui_operations: [{ version: 'v1.0', createSurface: { surfaceId: 's' } }] }),
      /A2UI v1.0 is not supported/,
    ],
    'an activity of A2UI 1.0': [
      { activity: 'generative-ui-surface', content: {} },
      /A2UI v1.0 is not supported/,
    ],
    'a failed generation': [
      activity({ status: 'failed', error: 'Three attempts failed' }),
      /Three attempts failed/,
    ],
  } as const;

  for (const [name, [step, pattern]] of Object.entries(cases)) {
    it(`explains ${name}, and goes on`, async () => {
      const { chat, errors, note } = await show(step);
      expect(await note(pattern)).to.include('could not be shown');
      await chat.send('Go on');
      expect(chat.messages.at(-1)!.content).to.equal('Thanks');
      expect(errors.map(({ code }) => code)).to.eql(['generative-ui-failed']);
    });
  }

  it('draws what it can around an unknown component, and overlooks stray properties', async () => {
    const { note, texts } = await show(
      surface(column({ id: 'x', component: 'Chart' } as any, { ...face, gap: 16, variant: 'huge' } as any)),
    );
    await note(/Part of this interface.*Chart/);
    await until(() => texts('.Text').join() === 'Go');
  });

  it('stops waiting when the run ends', async () => {
    const { chat, agent, all, note } = mountChat([[activity({ status: 'building' }), pause]], {
      a2ui: true,
      labels: { uiUnfinished: 'Inachevé' },
    });
    void chat.send('Show it');
    await note(/Building/);
    agent.resume();
    await note(/Inachevé/);
    expect(all('[aria-busy=true]')).to.have.length(0);
  });

  it('tells the agent of an invalid component with the next request, and not after that', async () => {
    const { chat, agent } = await show(surface(column(face, { id: 'title', component: 'Text' } as any)));
    await chat.send('I see no title');
    await chat.send('Thanks');
    const errors = agent.requests.map(({ context }) =>
      context.find(({ description }) => description.startsWith('A2UI errors')),
    );
    expect(errors.map(Boolean)).to.eql([false, true, false]);
    expect(JSON.parse(errors[1]!.value)).to.eql([
      {
        version: 'v0.9',
        error: {
          code: 'VALIDATION_FAILED',
          surfaceId: 's',
          path: '/components/2/text',
          message: 'The Text “title” has no valid “text”.',
        },
      },
    ]);
  });
});

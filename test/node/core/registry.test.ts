import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import * as mini from 'zod/mini';
import * as z3 from 'zod/v3';
import { Conversation } from '../../../src/headless/index.js';
import { Provider } from '../../../src/headless/provider.js';
import { render, rest, start, until } from './harness.js';

const call = (tool, args = {}, id = 'c1') => ({ tool, args, id });
const handler = () => 'done';

describe('renderers', () => {
  it("are looked up by this agent's name, the unscoped name, then each wildcard", async () => {
    const { chat, registry, card } = start([[{ ...call('search'), result: 'ok' }]], { agentId: 'a' });
    await chat.send('go');
    const order = [['search', 'a'], ['search'], ['*', 'a'], ['*']].map(([name, agentId]) => {
      const own = () => '';
      return { own, undo: registry.registerRenderTool({ name, agentId, render: own }) };
    });
    registry.registerRenderTool({ name: 'search', agentId: 'b', render });
    for (const { own, undo } of order) {
      assert.equal(card('c1').render, own);
      undo();
    }
    assert.equal(card('c1').render, undefined, "another agent's renderer is never used");
  });

  it('are replaced by the latest, and undoing neither revives nor removes another', async () => {
    const { chat, registry, card } = start([[call('search')]]);
    await chat.send('go');
    const [first, second] = [() => '1', () => '2'];
    const undoFirst = registry.registerRenderTool({ name: 'search', render: first });
    const undoSecond = registry.registerRenderTool({ name: 'search', render: second });
    undoFirst();
    assert.equal(card('c1').render, second);
    undoSecond();
    assert.equal(card('c1').render, undefined);
  });

  it('get arguments that do not match their schema raw, with one warning', async () => {
    const { chat, registry, props, warnings } = start([[{ ...call('search', { n: 'x' }), result: 'ok' }]]);
    registry.registerRenderTool({ name: 'search', parameters: z.object({ n: z.number() }), render });
    await chat.send('go');
    assert.deepEqual([props('c1').status, props('c1').parameters], ['complete', { n: 'x' }]);
    assert.deepEqual(
      warnings.map(({ code }) => code),
      ['arguments-mismatch'],
    );
  });

  it('may have a schema that JSON Schema cannot express', async () => {
    const { chat, registry, props } = start([[call('when', { at: '2030-01-02' })]]);
    registry.registerRenderTool({ name: 'when', parameters: z.object({ at: z.coerce.date() }), render });
    await chat.send('go');
    assert.deepEqual(props('c1').parameters, { at: new Date('2030-01-02') });
  });

  it('of a component get the arguments themselves, and its result is empty', async () => {
    const { chat, registry, card, sent, agent } = start([[call('chart', { n: 1 })], 'ok']);
    registry.registerComponent({ name: 'chart', description: 'Sales.', render });
    await chat.send('go');
    assert.deepEqual(card('c1').input, { n: 1 });
    assert.equal(card('c1').props.status, 'complete');
    assert.equal(sent(1).at(-1), 'c1 = ');
    assert.match(agent.requests[0].tools[0].description, /"chart" component.*Sales\./);
  });
});

describe('tools', () => {
  it('are offered once for each name, and only to their agent', async () => {
    const { chat, registry, agent } = start(['ok'], { agentId: 'a' });
    registry.registerFrontendTool({ name: 't', description: 'scoped', agentId: 'a', handler });
    registry.registerFrontendTool({ name: 't', description: 'unscoped', handler });
    registry.registerFrontendTool({ name: 'other', description: '', agentId: 'b', handler });
    await chat.send('go');
    assert.deepEqual(agent.requests[0].tools, [
      { name: 't', description: 'scoped', parameters: { type: 'object', properties: {} } },
    ]);
  });

  it('warn when one replaces another that was not undone', async (t) => {
    const logged = t.mock.method(console, 'warn', () => {});
    const { chat, registry, warnings, sent } = start(['hi', [call('t')], 'ok']);
    await chat.send('hi');
    registry.registerFrontendTool({ name: 't', handler })();
    const undoOld = registry.registerFrontendTool({ name: 't', handler: () => 'old' });
    assert.equal(warnings.length, 0);
    registry.registerFrontendTool({ name: 't', handler: () => 'new' });
    undoOld();
    await chat.send('go');
    assert.equal(sent(2).at(-1), 'c1 = new');
    assert.deepEqual(
      warnings.map(({ code }) => code),
      ['duplicate-tool'],
    );
    assert.equal(logged.mock.callCount(), 1);
  });

  it('leave their renderer when undone, and a later call to them fails', async () => {
    const { chat, registry, card, props, sent, agent } = start([
      [call('t')],
      'ok',
      [call('t', {}, 'c2')],
      'ok',
    ]);
    const undo = registry.registerFrontendTool({ name: 't', handler, render });
    await chat.send('go');
    undo();
    await chat.send('again');
    assert.equal(card('c1').render, render);
    assert.deepEqual(agent.requests[2].tools, []);
    assert.equal(props('c2').error.kind, 'failed');
    assert.equal(sent(3).at(-1), 'c2 = Error: The tool "t" is not available.');
  });

  it('read `available` on every run, and a call to a hidden one fails', async () => {
    let available = true;
    let runs = 0;
    const { chat, registry, sent, agent } = start(['hi', [call('t')], 'ok']);
    registry.registerFrontendTool({
      name: 't',
      handler: () => runs++,
      get available() {
        return available;
      },
    });
    await chat.send('hi');
    available = false;
    await chat.send('go');
    assert.deepEqual(
      agent.requests.map(({ tools }) => tools.length),
      [1, 0, 0],
    );
    assert.match(sent(2).at(-1), /not available/);
    assert.equal(runs, 0);
  });

  it('that ask a person go with their renderer, and their open call is live again when they return', async () => {
    const { chat, registry, card, props, sent } = start([[call('ask')], 'ok']);
    const undo = registry.registerHumanInTheLoop({ name: 'ask', description: 'Asks.', render });
    await chat.send('go');
    undo();
    await rest(chat);
    assert.deepEqual(
      [card('c1').render, props('c1').respond, chat.status],
      [undefined, undefined, 'waiting'],
    );
    registry.registerHumanInTheLoop({ name: 'ask', description: 'Asks.', render });
    assert.equal(props('c1').description, 'Asks.');
    await props('c1').respond('yes');
    await rest(chat);
    assert.equal(sent(1).at(-1), 'c1 = yes');
  });

  for (const [method, config, message] of [
    ['registerRenderTool', undefined, /registerRenderTool takes an object with name and render/],
    ['registerRenderTool', { render }, /"name" must be a string/],
    [
      'registerRenderTool',
      { name: 'x', render: '<b>hi</b>' },
      /\(x\): "render" must be a function, or a custom/,
    ],
    ['registerFrontendTool', { name: 'x', handler: 'run' }, /"handler" must be a function/],
    ['registerFrontendTool', { name: '*', handler }, /Only a renderer/],
    ['registerFrontendTool', { name: 'x', handler, parameters: { a: z.string() } }, /"parameters" must be/],
    ['registerFrontendTool', { name: 'x', handler, parameters: z.string() }, /"x".*must describe an object/],
    ['registerFrontendTool', { name: 'x', handler, parameters: z.object({ d: z.date() }) }, /"x".*Date/],
    ['registerHumanInTheLoop', { name: 'x' }, /"render" must be/],
    ['registerActivityRenderer', { render }, /"activityType" must be/],
    ['addContext', { value: 1 }, /"description" must be/],
  ]) {
    it(`${method} refuses a malformed registration: ${message}`, () => {
      assert.throws(() => new Conversation().registry[method](config), message);
    });
  }
});

describe('schemas', () => {
  const schemas = {
    'zod 4': z.object({ amount: z.number(), units: z.string().default('EUR') }),
    'zod/mini': mini.object({ amount: mini.number(), units: mini._default(mini.string(), 'EUR') }),
    'zod 3': z3.object({ amount: z3.number(), units: z3.string().default('EUR') }),
    'asynchronous zod': z.object({
      amount: z.number().refine(async () => true),
      units: z.string().default('EUR'),
    }),
    'JSON Schema': Object.freeze({
      type: 'object',
      properties: { amount: { type: 'number' }, units: { type: 'string', default: 'EUR' } },
      required: ['amount'],
    }),
  };
  for (const [kind, parameters] of Object.entries(schemas)) {
    it(`${kind} is advertised, keeps invalid arguments from the handler, and applies defaults`, async () => {
      const { chat, registry, agent, sent, props, errors } = start([
        [call('pay', { amount: 'ten' })],
        [call('pay', { amount: 10 }, 'c2')],
        'Paid.',
      ]);
      const received = [];
      registry.registerFrontendTool({ name: 'pay', parameters, handler: (args) => void received.push(args) });
      await chat.send('go');
      const advertised = agent.requests[0].tools[0].parameters;
      assert.deepEqual([advertised.properties.amount, advertised.required], [{ type: 'number' }, ['amount']]);
      assert.match(sent(1).at(-1), /^c1 = Error: The arguments are invalid: amount: /);
      assert.deepEqual(received, [{ amount: 10, units: 'EUR' }]);
      assert.deepEqual(props('c2').parameters, { amount: 10, units: 'EUR' });
      assert.deepEqual(
        errors.map(({ code }) => code),
        ['invalid-arguments'],
      );
    });
  }

  it('that turn out not to convert are reported, and the run goes on without their tool', async () => {
    const { chat, registry, agent, errors } = start(['ok']);
    registry.registerFrontendTool({ name: 'when', parameters: mini.object({ d: mini.date() }), handler });
    await chat.send('go');
    assert.deepEqual(agent.requests[0].tools, []);
    assert.match(errors[0].message, /"when".*JSON Schema.*Date/);
  });

  it('take empty arguments as an empty object', async () => {
    const { chat, registry, agent } = start([[call('t', '')], 'ok']);
    registry.registerFrontendTool({ name: 't', parameters: z.object({}), handler: (args) => args });
    await chat.send('go');
    const [, { toolCalls }, { content }] = agent.requests[1].messages;
    assert.deepEqual([toolCalls[0].function.arguments, content], ['{}', '{}']);
  });
});

describe('context', () => {
  it('is read on every run, as text, until it is undone', async () => {
    const { chat, registry, agent } = start(() => 'ok');
    let n = 0;
    const undo = registry.addContext({ description: 'count', value: () => ({ n: ++n }) });
    registry.addContext({ description: 'name', value: 'Ada' });
    await chat.send('1');
    await chat.send('2');
    undo();
    await chat.send('3');
    assert.deepEqual(
      agent.requests.map(({ context }) => context.map(({ value }) => value)),
      [['{"n":1}', 'Ada'], ['{"n":2}', 'Ada'], ['Ada']],
    );
  });

  it('that throws is reported and left out', async () => {
    const { chat, registry, agent, errors } = start(['ok']);
    registry.addContext({ description: 'cart', value: () => assert.fail('no cart') });
    await chat.send('go');
    assert.deepEqual(agent.requests[0].context, []);
    assert.match(errors[0].message, /"cart".*no cart/);
  });
});

describe('a provider', () => {
  it('takes over what a conversation had registered, and lends the options that it lacks', async () => {
    const { chat, registry, agent } = start(['ok'], { forwardedProps: undefined });
    registry.registerFrontendTool({ name: 'mine', handler });
    const provider = new Provider({ runtimeUrl: '/unused', forwardedProps: { from: 'provider' } });
    provider.registry.registerFrontendTool({ name: 'shared', handler });
    chat.inherit(provider);
    await chat.send('go');
    assert.deepEqual(
      agent.requests[0].tools.map(({ name }) => name),
      ['shared', 'mine'],
    );
    assert.deepEqual(agent.requests[0].forwardedProps, { from: 'provider' });
  });

  it('gives its conversation to one chat at a time', () => {
    const provider = new Provider({});
    const first = provider.claim();
    assert.equal(first.conversation, provider.conversation());
    assert.notEqual(provider.claim().conversation, first.conversation);
    assert.notEqual(provider.conversation('other'), first.conversation);
    first.release();
    assert.equal(provider.claim().conversation, first.conversation);
  });

  it('tells its conversations of late registrations', async () => {
    const provider = new Provider({});
    const chat = provider.conversation();
    let told = 0;
    chat.on('registry', () => told++);
    chat.retain();
    await until(() => told === 1);
    provider.registry.registerRenderTool({ name: 'a', render });
    provider.registry.registerRenderTool({ name: 'b', render });
    await rest(chat);
    assert.equal(told, 2);
  });
});

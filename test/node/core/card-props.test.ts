import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { render, rest, start, until } from './harness.js';

const codes = (problems) => problems.map(({ code }) => code);
const image = { type: 'image', source: { type: 'data', mimeType: 'image/png', value: 'AAAA' } };

describe("a server's result", () => {
  async function errorFor(result, options = {}) {
    const { chat, registry, props } = start([[{ tool: 'charge', id: 'c', result }]]);
    registry.registerRenderTool({ name: 'charge', render, ...options });
    await chat.send('go');
    return props('c').error;
  }

  it("fails its call if it is the framework's report of an error", async () => {
    assert.deepEqual(await errorFor('Error: Card declined'), { kind: 'failed', message: 'Card declined' });
    assert.equal(await errorFor('No Error: all is well'), undefined);
    assert.equal(await errorFor({ status: 'stopped', reason: 'maintenance' }), undefined);
  });

  it('is judged by isError where there is one', async () => {
    const isError = (result) => result.includes('"ok":false');
    assert.equal((await errorFor({ ok: false }, { isError })).kind, 'failed');
    assert.equal(await errorFor('Error: line 1 of the log', { isError }), undefined);
  });
});

describe("a handler's result", () => {
  async function play(result) {
    const page = start([[{ tool: 'read', id: 'c' }], 'Done']);
    page.registry.registerFrontendTool({ name: 'read', handler: () => result });
    await page.chat.send('go');
    return { props: page.props('c'), sent: page.agent.requests[1].messages.at(-1).content };
  }

  it('is never read as an error', async () => {
    for (const result of ['Error: line 1 of the log', { status: 'stopped', reason: 'stop_requested' }]) {
      const { props } = await play(result);
      assert.deepEqual([props.status, props.error], ['complete', undefined]);
    }
  });

  it('is sent as parts only if one of them is not text', async () => {
    const parts = [{ type: 'text', text: 'A map' }, image];
    const { props, sent } = await play(parts);
    assert.deepEqual([sent, props.content, props.result], [parts, parts, 'A map']);
    assert.equal((await play([parts[0]])).sent, JSON.stringify([parts[0]]));
  });
});

describe('resultSchema', () => {
  async function play(step) {
    const page = start([[{ tool: 'weather', id: 'c', ...step }]]);
    const resultSchema = z.object({ degrees: z.number(), unit: z.string().default('C') });
    page.registry.registerRenderTool({ name: 'weather', resultSchema, render });
    await page.chat.send('go');
    return [page.props('c').data, page.card('c').render, codes(page.warnings)];
  }

  it("gives the card the schema's output", async () => {
    assert.deepEqual(await play({ result: { degrees: 4 } }), [{ degrees: 4, unit: 'C' }, render, []]);
  });

  it('leaves a result that does not match to the built-in card, and warns unless there was none', async () => {
    assert.deepEqual(await play({ result: 'Sunny' }), [undefined, undefined, ['result-mismatch']]);
    assert.deepEqual(await play({}), [undefined, undefined, []]);
  });
});

it('a title follows the arguments, and may throw while they are partial', async () => {
  const { chat, agent, registry, props, errors } = start([
    [{ tool: 'search', id: 'c', args: ['{"', { pause: true }, 'q":"oslo"}'], result: 'ok' }],
  ]);
  registry.registerRenderTool({ name: 'search', title: ({ q }) => q.toUpperCase() });
  const turn = chat.send('go');
  await agent.paused();
  assert.equal(props('c').title, undefined);
  agent.resume();
  await turn;
  assert.deepEqual([props('c').title, errors], ['OSLO', []]);
});

it("a handler's progress is shown until it ends or is stopped, and is never sent", async () => {
  const { chat, registry, props, agent } = start([[{ tool: 'upload', id: 'c' }], 'Done']);
  let report;
  const handler = (_, { progress }) => new Promise(() => (report = progress));
  registry.registerFrontendTool({ name: 'upload', handler });
  void chat.send('go');
  await until(() => report);
  report('Half way');
  assert.equal(props('c').progress, 'Half way');
  chat.stop();
  report('Late');
  assert.deepEqual([props('c').progress, props('c').error.reason], [undefined, 'stopped']);
  await chat.send('again');
  assert.doesNotMatch(JSON.stringify(agent.requests), /Half way|Late/);
});

it('a call after a new message is a new call, even with the same id, name and arguments', async () => {
  const nextPage = [{ tool: 'nextPage', id: 'call_0' }];
  const { chat, registry, sent } = start([nextPage, 'Page 2', nextPage, 'Page 3']);
  let page = 1;
  registry.registerFrontendTool({ name: 'nextPage', handler: () => ++page });
  await chat.send('next page');
  await chat.send('next page');
  const results = chat.turns.flatMap(({ parts }) => parts.flatMap(({ result }) => result ?? []));
  assert.deepEqual([results, chat.turns.at(-1).text], [['2', '3'], 'Page 3']);
  assert.match(sent(3).at(-1), / = 3$/);
});

describe('a question with followUp: false, and a tool with no handler', () => {
  it('start no run, and give the empty result', async () => {
    const { chat, agent, registry, props } = start([
      [{ tool: 'ask', id: 'a' }],
      [{ tool: 'show', id: 'b' }],
      'Done',
    ]);
    registry.registerHumanInTheLoop({ name: 'ask', followUp: false, render });
    registry.registerFrontendTool({ name: 'show' });
    await chat.send('go');
    await props('a').respond('Yes');
    await rest(chat);
    assert.deepEqual([agent.requests.length, props('a').result], [1, 'Yes']);
    await chat.send('again');
    assert.deepEqual([props('b').result, props('b').error], ['', undefined]);
  });
});

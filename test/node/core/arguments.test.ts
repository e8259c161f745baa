import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { start } from './harness.js';

/** A model that makes the same call on every request, until one succeeds. */
async function callWith(parameters, args) {
  const handled = [];
  const page = start(() => (handled.length ? 'Done' : [{ tool: 'search', args }]), { maxFollowUps: 1 });
  page.registry.registerFrontendTool({ name: 'search', parameters, handler: (given) => handled.push(given) });
  await page.chat.send('go');
  const codes = (problems) => [...new Set(problems.map(({ code }) => code))];
  return { ...page, handled, errorCodes: codes(page.errors), warningCodes: codes(page.warnings) };
}

const zodSchema = z.object({
  q: z.string(),
  limit: z.number().default(5),
  after: z.string().nullable().optional(),
  filters: z.array(z.object({ tag: z.string().optional() })).optional(),
});
const jsonSchema = z.toJSONSchema(zodSchema, { io: 'input', target: 'draft-7' });

for (const [kind, schema] of Object.entries({
  zod: zodSchema,
  'JSON Schema': structuredClone({ ...jsonSchema }),
})) {
  describe(`arguments for a ${kind} tool`, () => {
    it('lose a null that stands for an absent field, and keep one that the schema allows', async () => {
      const args = { q: 'a', limit: null, after: null, filters: [{ tag: null }] };
      const { handled, warnings, chat } = await callWith(schema, args);
      assert.deepEqual(handled, [{ q: 'a', limit: 5, after: null, filters: [{}] }]);
      assert.deepEqual(
        warnings.map(({ code }) => code),
        ['arguments-repaired'],
      );
      assert.match(warnings[0].message, /"limit" was null.*"filters.0.tag" was null/);
      assert.equal(chat.messages[1].toolCalls[0].function.arguments, JSON.stringify(args));
    });

    it('have JSON in a string parsed, except where a string is wanted', async () => {
      const { handled } = await callWith(schema, { q: '[1]', filters: '[{"tag":"new"}]' });
      assert.deepEqual(handled, [{ q: '[1]', limit: 5, filters: [{ tag: 'new' }] }]);
    });

    it('are refused where a repair would be a guess', async () => {
      for (const args of [{ q: null }, { q: 'a', limit: 'many' }, { q: 'a', filters: [null] }]) {
        const { handled, errorCodes, warningCodes } = await callWith(schema, args);
        assert.deepEqual([handled, errorCodes.includes('invalid-arguments')], [[], true]);
        assert.ok(!warningCodes.includes('arguments-repaired'));
      }
    });
  });
}

describe('a schema', () => {
  const withPattern = (pattern) => ({ type: 'object', properties: { phone: { type: 'string', pattern } } });

  it('may escape more in a pattern than JavaScript needs', async () => {
    const schema = withPattern('^\\d{3}\\-\\d{4}\\.?\\\\?$');
    assert.equal((await callWith(schema, { phone: '555-1234' })).handled.length, 1);
    assert.equal((await callWith(schema, { phone: '555-1234x' })).handled.length, 0);
  });

  const broken = {
    'has a pattern that cannot be read': withPattern('(?P<area>\\d+)'),
    'refers to nothing': { type: 'object', properties: { phone: { $ref: '#/$defs/Phone' } } },
  };
  for (const [fault, schema] of Object.entries(broken)) {
    it(`that ${fault} is not blamed on the model, and costs no further run`, async () => {
      const { handled, errorCodes, errors, agent, chat } = await callWith(schema, { phone: '555' });
      assert.deepEqual([handled, errorCodes, agent.requests.length], [[], ['invalid-tool'], 1]);
      assert.match(errors[0].message, /^search: The schema could not be used: ./);
      assert.match(chat.messages.at(-1).content, /fault in the application/);
    });
  }
});

describe("a schema whose own code throws on the model's value", () => {
  const withTransform = (transform) => z.object({ url: z.string().transform(transform) });
  const zodUrl = withTransform((text) => new URL(text));
  const validate = ({ url }) => ({ value: { url: new URL(url) } });
  const schemas = {
    zod: zodUrl,
    'a synchronous validator': { '~standard': { ...zodUrl['~standard'], validate } },
  };

  async function open(parameters, urlFor) {
    const opened = [];
    const page = start(({ messages }) => {
      const attempt = messages.filter(({ role }) => role === 'tool').length;
      return opened.length ? 'Done' : [{ tool: 'open', id: `c${attempt}`, args: { url: urlFor(attempt) } }];
    });
    page.registry.registerFrontendTool({
      name: 'open',
      parameters,
      handler: ({ url }) => opened.push(url.href),
    });
    await page.chat.send('go');
    return { ...page, opened, errorCodes: page.errors.map(({ code }) => code) };
  }

  for (const [kind, schema] of Object.entries(schemas)) {
    it(`in ${kind} tells the model the error, so that it can correct the call`, async () => {
      const urls = ['docs', 'the docs', 'https://example.com/'];
      const { opened, errorCodes, sent } = await open(schema, (attempt) => urls[attempt]);
      assert.deepEqual(opened, ['https://example.com/']);
      assert.deepEqual(errorCodes, ['invalid-arguments', 'invalid-arguments']);
      assert.match(sent(1).at(-1), /its schema threw an error on these arguments: Invalid URL/);
    });
  }

  it('starts no more runs once the model stands by its arguments, until the next message', async () => {
    const hasBug = withTransform((text) => text.url.href);
    const { chat, agent, errorCodes } = await open(hasBug, () => 'https://example.com/');
    assert.deepEqual([agent.requests.length, errorCodes], [2, ['invalid-arguments', 'invalid-tool']]);
    await chat.send('again');
    assert.equal(agent.requests.length, 4);
  });
});

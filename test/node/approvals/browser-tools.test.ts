import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import * as z from 'zod';
import { render, start } from '../core/harness.js';
import { pay, registerPay, settle, viewOf } from './support.js';

async function ask(script, options) {
  const page = start(script);
  const paid = registerPay(page.chat, options);
  await page.chat.send('go');
  return { ...page, ...viewOf(page.chat), paid };
}

describe("a browser tool's approval", () => {
  it('says what is asked, and lets the handler run once', async () => {
    const { chat, call, paid, sent } = await ask([[pay('c1')], 'ok'], {
      title: ({ amount }) => `Pay €${amount}`,
      needsApproval: async ({ amount }) => amount > 100 && 'That is a lot.',
    });
    const { approval, status, waiting } = call('c1');
    assert.deepEqual([chat.status, status, waiting, paid], ['waiting', 'executing', true, []]);
    assert.deepEqual(
      [approval.name, approval.title, approval.message, approval.args],
      ['pay', 'Pay €900', 'That is a lot.', { amount: 900 }],
    );
    assert.deepEqual(await approval.approve(), {});
    assert.match((await approval.approve()).error, /no longer open/);
    approval.decline();
    await settle(chat);
    assert.deepEqual([paid, call('c1').result, sent(1).at(-1)], [[900], 'Paid 900', 'c1 = Paid 900']);
  });

  it('is not asked where the function says no, and is where it throws', async () => {
    const needsApproval = ({ amount }) => amount > 100 && assert.fail('Broken');
    const { open, paid, errors } = await ask([[pay('c1', 5), pay('c2')]], { needsApproval });
    assert.deepEqual([paid, open(), errors[0].code], [[5], ['c2'], 'invalid-tool']);
  });

  it('is not asked about arguments that are invalid', async () => {
    const { call, open, statuses } = await ask([[pay('c1', 'much')], 'ok']);
    assert.deepEqual([open(), call('c1').error.kind, statuses.includes('waiting')], [[], 'failed', false]);
  });

  it("tells the model of a refusal in the person's words", async () => {
    const { call, decline, paid, sent } = await ask([[pay('c1')], 'ok']);
    await decline('c1', 'Too dear');
    assert.deepEqual([paid, call('c1').error.kind, call('c1').error.reason], [[], 'cancelled', 'declined']);
    assert.match(sent(1).at(-1), /declined.*Too dear/);
  });

  it('is drawn by renderApproval, and the call by render before and after', async () => {
    const renderApproval = () => '';
    const { chat, call, approve } = await ask([[pay('c1')], 'ok'], { render, renderApproval });
    const card = chat.cardOf(call('c1'));
    assert.deepEqual([card.render, card.input], [renderApproval, call('c1').approval]);
    await approve('c1');
    assert.equal(chat.cardOf(call('c1')).render, render);
  });

  it('can be answered in any order among several, whose handlers still run in call order', async () => {
    const script = [[pay('c1', 200), pay('c2', 5), pay('c3', 300), pay('c4', 400)], 'ok'];
    const { agent, approve, decline, open, paid } = await ask(script, {
      needsApproval: ({ amount }) => amount > 100,
    });
    assert.deepEqual(open(), ['c1', 'c3', 'c4']);
    await approve('c4');
    await decline('c3');
    assert.deepEqual([open(), paid], [['c1'], []]);
    await approve('c1');
    assert.deepEqual([paid, agent.requests.length], [[200, 5, 400], 2]);
  });

  it('opens only once an earlier question is answered', async () => {
    const { chat, registry } = start([[{ tool: 'ask', id: 'c1' }, pay('c2')]]);
    const { call, open } = viewOf(chat);
    registry.registerHumanInTheLoop({ name: 'ask', render });
    registerPay(chat);
    await chat.send('go');
    assert.deepEqual(open(), []);
    await call('c1').respond('yes');
    await settle(chat);
    assert.deepEqual(open(), ['c2']);
  });

  it('is cancelled by Stop and by a new message', async () => {
    const { chat, call, paid, sent } = await ask([[pay('c1')], [pay('c2')], 'ok']);
    const { approve } = call('c1').approval;
    chat.stop();
    await approve();
    await chat.send('again');
    await chat.send('never mind');
    assert.deepEqual([paid, call('c1').error.reason], [[], 'stopped']);
    assert.match(sent(2).at(-2), /did not approve/);
  });

  it('does not open after a Stop that came while the function was deciding', async () => {
    const { chat } = start([[pay('c1')]]);
    const paid = registerPay(chat, { needsApproval: async () => void chat.stop() });
    await chat.send('go');
    await settle(chat);
    assert.deepEqual([paid, chat.status, viewOf(chat).call('c1').error.reason], [[], 'idle', 'stopped']);
  });

  it('checks the tool again when it is approved', async () => {
    let available = true;
    const { approve, call, paid } = await ask([[pay('c1')], 'ok'], { available: () => available });
    available = false;
    await approve('c1');
    assert.deepEqual([paid, call('c1').error.message], [[], 'The tool "pay" is not available.']);
  });

  it('is not reopened by setting the messages', async () => {
    const { chat, open, paid } = await ask([[pay('c1')]]);
    chat.messages = structuredClone(chat.messages);
    await settle(chat);
    assert.deepEqual([open(), paid, chat.status], [[], [], 'idle']);
  });

  it('refuses a registration whose needsApproval is neither a boolean nor a function', () => {
    assert.throws(() => registerPay(start([]).chat, { needsApproval: 'yes' }), /"needsApproval" must be/);
  });
});

describe('edited arguments', () => {
  it('need allowEdit', async () => {
    const { approve, open } = await ask([[pay('c1')]]);
    assert.match((await approve('c1', { args: { amount: 1 } })).error, /cannot be edited/);
    assert.deepEqual(open(), ['c1']);
  });

  it("are validated, shown, and told to the model beside the handler's own result", async () => {
    const { approve, call, open, paid, sent } = await ask([[pay('c1')], 'ok'], { allowEdit: true });
    assert.equal(call('c1').approval.schema.properties.amount.maximum, 1000);
    assert.match((await approve('c1', { args: { amount: 5000 } })).error, /^amount: /);
    assert.deepEqual(open(), ['c1']);
    await approve('c1', { args: { amount: 50 } });
    assert.deepEqual([paid, call('c1').args, call('c1').result], [[50], { amount: 50 }, 'Paid 50']);
    assert.match(sent(1).at(-1), /edited.*\{"amount":50\}.*Paid 50$/s);
  });

  it('are still shown from a copy of the messages', async () => {
    const { chat, approve } = await ask([[pay('c1')], 'ok'], { allowEdit: true });
    await approve('c1', { args: { amount: 50 } });
    const copy = start([]).chat;
    copy.messages = structuredClone(chat.messages);
    const { args, result } = viewOf(copy).call('c1');
    assert.deepEqual([args, result], [{ amount: 50 }, 'Paid 50']);
  });

  it('go through the schema once', async () => {
    const parameters = z.object({ amount: z.number().transform((euros) => euros * 100) });
    const { approve, paid } = await ask([[pay('c1')], 'ok'], { allowEdit: true, parameters });
    await approve('c1', { args: { amount: 2 } });
    assert.deepEqual(paid, [200]);
  });
});

describe('"Always allow"', () => {
  const script = [[pay('c1', 1), pay('c2', 2)], [pay('c3', 3)], 'ok', [pay('c4', 4)]];

  it("lets the tool's open and later calls through, until it is taken back", async () => {
    const { chat, approve, call, open, paid } = await ask(script, { allowAlways: true });
    await approve('c1', { always: true });
    assert.deepEqual([paid, call('c1').granted, call('c3').granted], [[1, 2, 3], undefined, true]);
    call('c3').revokeGrant();
    assert.deepEqual([call('c2').granted, call('c2').revokeGrant], [true, undefined]);
    await chat.send('more');
    assert.deepEqual(open(), ['c4']);
  });

  it('counts only while allowAlways is set', async () => {
    const { chat, approve, open } = await ask(script, { allowAlways: true });
    await approve('c1', { always: true });
    registerPay(chat);
    await chat.send('more');
    assert.deepEqual(open(), ['c4']);
  });

  it('is not given without allowAlways', async () => {
    const { approve, open } = await ask(script);
    await approve('c1', { always: true });
    assert.deepEqual(open(), ['c2']);
  });

  it('holds in its own thread only', async () => {
    const { chat, approve, open } = await ask(script, { allowAlways: true });
    await approve('c1', { always: true });
    chat.newThread();
    await chat.send('more');
    assert.deepEqual(open(), ['c4']);
  });
});

describe("a question's answer", () => {
  it('is shown while it is held, and is kept if the run is cut before it could be sent', async () => {
    const { chat, agent, registry } = start([
      [{ tool: 'ask', id: 'c1' }, { pause: true }, { disconnect: true }],
    ]);
    const { call } = viewOf(chat);
    registry.registerHumanInTheLoop({ name: 'ask', render });
    const turn = chat.send('go');
    await agent.paused();
    await call('c1').respond('Oslo');
    await call('c1').respond('Bergen');
    assert.deepEqual([call('c1').status, call('c1').answer], ['executing', 'Oslo']);
    agent.resume();
    await turn;
    assert.deepEqual([call('c1').error.kind, call('c1').answer], ['failed', 'Oslo']);
  });

  it('is gone once it is the result', async () => {
    const { chat, registry } = start([[{ tool: 'ask', id: 'c1' }], 'ok']);
    const { call } = viewOf(chat);
    registry.registerHumanInTheLoop({ name: 'ask', render });
    await chat.send('go');
    await call('c1').respond('Oslo');
    await settle(chat);
    assert.deepEqual([call('c1').result, call('c1').answer], ['Oslo', undefined]);
  });
});

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { describe, it } from 'node:test';
import { setImmediate as tick } from 'node:timers/promises';
import { Conversation } from '../../../src/headless/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { render, start } from '../core/harness.js';
import { pay, registerPay, settle, viewOf } from './support.js';

const responseSchema = {
  type: 'object',
  properties: { approved: { type: 'boolean' }, reason: { type: 'string' } },
};
const about = (fields = {}) => ({
  interrupt: { id: 'i1', reason: 'tool_call', toolCallId: 'c1', ...fields },
});
const asks = (fields) => [pay('c1'), about({ responseSchema, ...fields })];

async function ask(script, setUp) {
  const page = start(script);
  const made = setUp?.(page.chat);
  await page.chat.send('go');
  return { ...page, ...viewOf(page.chat), made };
}

/** A chat over HTTP, whose server answers the first resume with this status. */
async function askOverHttp(script, status) {
  const agent = new ScriptedAgent(script);
  const resumes = [];
  async function fetch(_, { body, signal }) {
    const input = JSON.parse(body);
    if (input.resume && resumes.push(input.resume) === 1)
      return new Response('That code is wrong', { status });
    let text = '';
    for await (const event of agent.run(input, { signal })) text += `data: ${JSON.stringify(event)}\n\n`;
    return new Response(text, { headers: { 'content-type': 'text/event-stream' } });
  }
  const chat = new Conversation({ agentUrl: '/agent', fetch });
  await chat.send('go');
  return { chat, resumes, ...viewOf(chat) };
}

describe("a server's approval", () => {
  it('leaves the call executing until the resumed run has ended well', async () => {
    const { chat, agent, call, interrupt, sent } = await ask([asks(), [{ pause: true }, 'Done']]);
    assert.deepEqual([interrupt().approval.name, interrupt().approval.args], ['pay', { amount: 900 }]);
    await interrupt().approval.approve();
    await agent.paused();
    assert.deepEqual([call('c1').status, interrupt().outcome], ['executing', 'approved']);
    assert.equal(sent(1).at(-1), 'c1 = {"approved":true}');
    agent.resume();
    await settle(chat);
    assert.deepEqual([call('c1').result, call('c1').error], ['{"approved":true}', undefined]);
  });

  it('is taken back by a Stop while it waits for the answer to another', async () => {
    const interrupt = ['c1', 'c2'].map((id) => ({ id: `i-${id}`, reason: 'tool_call', toolCallId: id }));
    const page = await ask([[pay('c1'), pay('c2'), { interrupt }], 'Resumed', 'Fine']);
    await page.interrupt().approval.approve();
    await settle(page.chat);
    page.chat.stop();
    await settle(page.chat);
    assert.deepEqual([page.call('c1').error.reason, page.interrupt().outcome], ['stopped', 'cancelled']);
    await page.chat.send('Never mind');
    assert.deepEqual(
      page.agent.requests[1].resume.map(({ status }) => status),
      ['cancelled', 'cancelled'],
    );
  });

  for (const [next, status] of [
    ['retry', 'resolved'],
    ['send', 'cancelled'],
  ]) {
    it(`is ${status} on ${next} after a Stop that came before the server's first event`, async () => {
      const agent = new ScriptedAgent([asks(), 'Resumed', 'Fine']);
      const resumes = [];
      async function* run(input, options) {
        const isFirstResume = input.resume && resumes.push(input.resume[0].status) === 1;
        if (isFirstResume) await once(options.signal, 'abort');
        else yield* agent.run(input, options);
      }
      const chat = new Conversation({ agent: { run } });
      await chat.send('go');
      await viewOf(chat).interrupt().approval.approve();
      while (!resumes.length) await tick();
      chat.stop();
      await settle(chat);
      await chat[next]('Never mind');
      await settle(chat);
      assert.deepEqual(resumes, ['resolved', status]);
    });
  }

  it('shows a declined call as declined, whatever result the server then gives it', async () => {
    const { chat, agent, call, interrupt } = await ask([asks(), [{ id: 'c1', result: 'Skipped' }]]);
    interrupt().approval.decline('Too dear');
    await settle(chat);
    assert.deepEqual(agent.requests[1].resume[0].payload, { approved: false, reason: 'Too dear' });
    assert.deepEqual([call('c1').error.reason, interrupt().outcome], ['declined', 'declined']);
  });

  it('is declined by a cancellation where it has no schema, with the reason in the result', async () => {
    const { chat, agent, call, interrupt, sent } = await ask([[pay('c1'), about()], 'ok']);
    interrupt().approval.decline('Too dear');
    await settle(chat);
    assert.deepEqual(agent.requests[1].resume, [{ interruptId: 'i1', status: 'cancelled' }]);
    assert.equal(sent(1).at(-1), 'c1 = {"status":"cancelled","reason":"Too dear"}');
    assert.deepEqual([call('c1').error.reason, interrupt().outcome], ['declined', 'declined']);
  });

  it('sends no reason where the schema has no room for one', async () => {
    const strict = {
      type: 'object',
      properties: { approved: { type: 'boolean' } },
      additionalProperties: false,
    };
    const { chat, agent, interrupt } = await ask([asks({ responseSchema: strict }), 'ok']);
    assert.equal(interrupt().approval.allowReason, false);
    interrupt().approval.decline('Too dear');
    await settle(chat);
    assert.deepEqual(agent.requests[1].resume[0].payload, { approved: false });
  });

  it('is no success while its resume has failed, and is sent again by Retry', async () => {
    const { chat, call, interrupt, resumes } = await askOverHttp(
      [asks(), [{ id: 'c1', result: 'Paid' }]],
      500,
    );
    await interrupt().approval.approve();
    await settle(chat);
    assert.equal(call('c1').error.kind, 'failed');
    chat.retry();
    await settle(chat);
    assert.deepEqual([resumes[1], call('c1').result, call('c1').error], [resumes[0], 'Paid', undefined]);
  });

  it('is drawn by renderApproval, unless an interrupt renderer matches', async () => {
    const renderApproval = () => '';
    const { chat, registry, interrupt } = await ask([asks()]);
    registry.registerRenderTool({ name: 'pay', renderApproval });
    assert.equal(chat.cardOf(interrupt()).render, renderApproval);
    registry.registerInterruptRenderer({ reason: 'tool_call', render });
    assert.equal(chat.cardOf(interrupt()).render, render);
  });
});

describe('an answer to an interrupt', () => {
  it('that the server finds fault with is asked for again, with what was typed', async () => {
    const script = [[{ interrupt: { reason: 'input_required' } }], 'ok'];
    const { chat, interrupt, resumes } = await askOverHttp(script, 422);
    interrupt().setCardState({ code: '1234' });
    interrupt().resolve('1234');
    await settle(chat);
    assert.deepEqual(
      [chat.status, interrupt().status, interrupt().cardState],
      ['waiting', 'open', { code: '1234' }],
    );
    assert.match(chat.failure.message, /That code is wrong/);
    chat.retry();
    await settle(chat);
    interrupt().resolve('4321');
    await settle(chat);
    assert.deepEqual([resumes.map(([{ payload }]) => payload), chat.failure], [['1234', '4321'], undefined]);
  });

  it('that expires while a sibling is open is named as expired, and is not sent as resolved', async (t) => {
    const expiresAt = new Date(Date.now() + 60_000).toISOString();
    const questions = [about({ expiresAt }).interrupt, { id: 'i2' }];
    t.mock.timers.enable({ apis: ['setTimeout', 'Date'], now: Date.now() });
    const { chat, agent, call, interrupt } = await ask([[pay('c1'), { interrupt: questions }], 'ok']);
    await interrupt().approval.approve();
    assert.equal(interrupt().outcome, 'approved');
    t.mock.timers.tick(60_001);
    assert.equal(interrupt().outcome, 'expired');
    interrupt(1).resolve(true);
    await settle(chat);
    assert.deepEqual(agent.requests[1].resume[0], { interruptId: 'i1', status: 'cancelled' });
    assert.deepEqual([interrupt().outcome, call('c1').error.reason], ['expired', 'expired']);
  });
});

describe("an interrupt about a browser tool's call", () => {
  it("that asks nothing is not shown, and is answered with the handler's result", async () => {
    const setUp = (chat) => registerPay(chat, { needsApproval: false });
    const { agent, made, parts, sent, statuses } = await ask([[pay('c1'), about()], 'ok'], setUp);
    assert.deepEqual([made, parts('interrupt'), statuses.includes('waiting')], [[900], [], false]);
    assert.deepEqual([sent(1).at(-1), agent.requests[1].resume[0].payload], ['c1 = Paid 900', 'Paid 900']);
  });

  it('does not get past needsApproval', async () => {
    const { agent, decline, made } = await ask([[pay('c1'), about()], 'ok'], registerPay);
    await decline('c1');
    assert.deepEqual(made, []);
    assert.match(agent.requests[1].resume[0].payload, /declined/);
  });

  for (const fields of [{ message: 'Pay?' }, { responseSchema }, { metadata: { risk: 'high' } }]) {
    it(`that has a ${Object.keys(fields)} is approved once, before the handler runs`, async () => {
      const { chat, agent, call, interrupt, made } = await ask(
        [[pay('c1'), about(fields)], 'ok'],
        registerPay,
      );
      assert.deepEqual(made, []);
      await interrupt().approval.approve();
      await settle(chat);
      assert.deepEqual(
        [made, call('c1').result, agent.requests[1].resume[0].payload],
        [[900], 'Paid 900', 'Paid 900'],
      );
    });
  }

  it('that is declined runs nothing', async () => {
    const setUp = (chat) => registerPay(chat, { needsApproval: false });
    const { chat, call, interrupt, made } = await ask([asks(), 'ok'], setUp);
    interrupt().approval.decline();
    await settle(chat);
    assert.deepEqual([made, call('c1').error.reason, chat.status], [[], 'declined', 'idle']);
  });

  it('puts a question to the person once that is approved', async () => {
    const setUp = (chat) => chat.registry.registerHumanInTheLoop({ name: 'pay', render });
    const { chat, agent, call, interrupt } = await ask([asks(), 'ok'], setUp);
    await interrupt().approval.approve();
    await settle(chat);
    await call('c1').respond('By card');
    await settle(chat);
    assert.equal(agent.requests[1].resume[0].payload, 'By card');
  });

  it('is answered by the person where the tool is a question', async () => {
    const setUp = (chat) => chat.registry.registerHumanInTheLoop({ name: 'pay', render });
    const { chat, agent, call } = await ask([[pay('c1'), about()], 'ok'], setUp);
    await call('c1').respond('By card');
    await settle(chat);
    assert.deepEqual(agent.requests[1].resume, [
      { interruptId: 'i1', status: 'resolved', payload: 'By card' },
    ]);
  });
});

describe("a framework's interrupt", () => {
  it("from Mastra names the withheld call's tool and arguments", async () => {
    const metadata = { mastra: { toolName: 'deleteDashboard', args: { id: 'q3' } } };
    const { interrupt } = await ask([[about({ reason: 'mastra:tool_approval', responseSchema, metadata })]]);
    assert.deepEqual(
      [interrupt().approval.title, interrupt().approval.args],
      ['deleteDashboard', { id: 'q3' }],
    );
  });

  it('from Mastra names the withheld call, and not an earlier one with the same id', async () => {
    const metadata = { mastra: { toolName: 'deleteDashboard', args: { id: 'q3' } } };
    const earlier = { tool: 'listDashboards', id: 'c1', args: {}, result: 'q3' };
    const { interrupt } = await ask([
      [earlier, about({ reason: 'mastra:tool_approval', responseSchema, metadata })],
    ]);
    assert.deepEqual(interrupt().toolCall, { name: 'deleteDashboard', args: { id: 'q3' }, withheld: true });
  });

  for (const [metadata, message, details] of [
    [{ mastra: { suspendPayload: { message: 'Which one?', options: [1] } } }, 'Which one?', { options: [1] }],
    [{ langgraph: { raw: { question: 'Which city?' } } }, 'Which city?', undefined],
    [{ reason: 'Delete the table?' }, 'Delete the table?', undefined],
    [{ table: 'users' }, undefined, { table: 'users' }],
  ]) {
    it(`has its question read from ${JSON.stringify(metadata)}`, async () => {
      const { question } = (await ask([[{ interrupt: { metadata } }]])).interrupt();
      assert.deepEqual([question.message, question.details], [message, details]);
    });
  }

  it('from inside a LangGraph tool takes text, and the tool waits', async () => {
    const raw = 'Which city?';
    const question = { reason: 'langgraph:interrupt', message: raw, metadata: { langgraph: { raw } } };
    const script = [
      [pay('c1'), { interrupt: question }],
      [{ pause: true }, { id: 'c1', result: 'Sunny' }],
    ];
    const { chat, agent, call, interrupt } = await ask(script);
    assert.deepEqual([interrupt().question.schema, interrupt().decline], [{ type: 'string' }, undefined]);
    assert.deepEqual([call('c1').status, call('c1').waiting], ['executing', true]);
    interrupt().resolve('Oslo');
    await agent.paused();
    assert.deepEqual([call('c1').status, call('c1').waiting], ['executing', false]);
    agent.resume();
    await settle(chat);
    assert.deepEqual([agent.requests[1].resume[0].payload, call('c1').result], ['Oslo', 'Sunny']);
  });

  it('from CrewAI shows the draft, and is answered through resume', async () => {
    const value = {
      id: 'flow-1',
      reason: 'feedback',
      message: 'Good?',
      metadata: { crewai: { output: 'A draft' } },
    };
    const { chat, agent, interrupt } = await ask([[{ type: 'CUSTOM', name: 'on_interrupt', value }], 'ok']);
    assert.deepEqual([interrupt().question.message, interrupt().question.details], ['Good?', 'A draft']);
    interrupt().resolve('Shorter');
    await settle(chat);
    const { resume, forwardedProps } = agent.requests[1];
    assert.deepEqual(
      [resume, forwardedProps],
      [[{ interruptId: 'flow-1', status: 'resolved', payload: 'Shorter' }], {}],
    );
  });

  it("from .NET may come only on the request after a browser tool's call, which leaves its call open", async () => {
    const rawEvent = { contents: [{ $type: 'functionCall' }] };
    const own = [
      { type: 'TOOL_CALL_START', toolCallId: 'c2', toolCallName: 'ship', rawEvent },
      { type: 'TOOL_CALL_END', toolCallId: 'c2', rawEvent },
    ];
    const script = [[pay('c1'), ...own], [{ id: 'c2', result: 'Shipped' }]];
    const { approve, call, sent } = await ask(script, registerPay);
    assert.deepEqual([call('c2').status, call('c2').waiting], ['executing', true]);
    await approve('c1');
    assert.deepEqual([sent(1).slice(-2), call('c2').result], [['c1 = Paid 900', 'call c2'], 'Shipped']);
  });

  it('from .NET is answered with the call repeated, and with no result for it', async () => {
    const { chat, agent, interrupt, sent } = await ask([
      asks({ message: 'Approval required for tool call: pay' }),
      'ok',
    ]);
    await interrupt().approval.approve();
    await settle(chat);
    const toolCall = { callId: 'c1', name: 'pay', arguments: { amount: 900 } };
    assert.deepEqual(
      [agent.requests[1].resume[0].payload, sent(1).at(-1)],
      [{ approved: true, toolCall }, 'call c1'],
    );
  });
});

describe('a resumed call whose id the server has used before', () => {
  const confirm = about({ reason: 'confirm', responseSchema });
  const result = (content) => ({ type: 'TOOL_CALL_RESULT', toolCallId: 'c1', messageId: content, content });
  const results = ({ parts }) => parts('toolCall').map((call) => call.error?.reason ?? call.result);

  it('gets its result, and the call of the earlier turn keeps its own', async () => {
    const page = await ask([
      [pay('c1', 1), confirm],
      [result('Paid 1')],
      [pay('c1', 2), confirm],
      [result('Paid 2')],
    ]);
    await page.interrupt(0).approval.approve();
    await settle(page.chat);
    await page.chat.send('again');
    await page.interrupt(1).approval.approve();
    await settle(page.chat);
    assert.deepEqual(results(page), ['Paid 1', 'Paid 2']);
  });

  it('gets its result if the server streams the call again', async () => {
    const page = await ask([
      [pay('c1', 1), result('Paid 1'), pay('c1', 2), confirm],
      [pay('c1', 2), result('Paid 2')],
    ]);
    await page.interrupt().approval.approve();
    await settle(page.chat);
    assert.deepEqual(results(page), ['Paid 1', 'Paid 2']);
  });

  it("does not pass the server's answer to its cancellation on to the earlier call", async () => {
    const page = await ask([[pay('c1', 1), result('Paid 1'), pay('c1', 2), about()], [result('Not paid')]]);
    page.interrupt().approval.decline();
    await settle(page.chat);
    assert.deepEqual(results(page), ['Paid 1', 'declined']);
  });

  it('is not confused with a call whose own id ends in a number', async () => {
    const second = { ...confirm.interrupt, id: 'i2', toolCallId: 'c1-2' };
    const interrupt = [about().interrupt, second];
    const page = await ask([[pay('c1', 1), pay('c1-2', 2), { interrupt }], [result('Not paid')]]);
    page.interrupt(0).approval.decline();
    await page.interrupt(1).approval.approve();
    await settle(page.chat);
    assert.deepEqual(results(page), ['declined', '']);
  });
});

describe('the history after an approval that the server gave no result for', () => {
  const confirm = asks({ reason: 'confirm' });

  it('says that a declined call was declined', async () => {
    const { chat, interrupt, sent } = await ask([confirm, 'Understood', 'Bye']);
    interrupt().approval.decline('Too much');
    await settle(chat);
    await chat.send('Thanks');
    assert.equal(sent(2)[2], 'c1 = Cancelled: The user declined this call. Their reason: Too much');
  });

  it('says that an approved call failed with its run', async () => {
    const { chat, interrupt, call, sent } = await ask([confirm, [{ error: 'The bank is down' }], 'Bye']);
    await interrupt().approval.approve();
    await settle(chat);
    await chat.send('Thanks');
    assert.deepEqual([sent(2)[2], call('c1').error.kind], ['c1 = Error: The bank is down', 'failed']);
  });
});

describe('approve() resolves to an error', () => {
  it('once the interrupt has expired', async (t) => {
    t.mock.timers.enable({ apis: ['Date'] });
    const { interrupt } = await ask([asks({ expiresAt: new Date(1000).toISOString() }), 'Too late']);
    const { approval } = interrupt();
    t.mock.timers.tick(2000);
    assert.ok((await approval.approve()).error);
  });

  it('for an approval of a thread that has been left', async () => {
    const { chat, interrupt, call } = await ask([[pay('c2'), ...asks({ reason: 'confirm' })]], registerPay);
    const approvals = [interrupt().approval, call('c2').approval];
    chat.newThread();
    for (const approval of approvals) assert.ok((await approval.approve()).error);
  });
});

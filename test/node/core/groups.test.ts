import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { call, calls, finished, says, started } from '../../support/agent-work.js';
import { render, rest, start, until } from './harness.js';

const pause = { pause: true };

/** A reply's parts in short: a call is its id, a text its words, and a group a list that begins with its state. */
const outline = (parts) =>
  parts.map((part) => {
    if (part.type === 'group') return [`${part.name ?? part.kind} ${part.status}`, ...outline(part.parts)];
    return part.toolCallId ?? part.text ?? part.type;
  });
const reply = (chat) => chat.turns.at(-1);
const shown = (chat) => outline(reply(chat).parts);

describe('calls in a row', () => {
  it('fold with the reasoning between them, up to a text', async () => {
    const think = (reasoning) => ({ reasoning });
    const { chat } = start([
      [think('A'), call('1'), think('B'), '\n', call('2'), think('C'), 'So', call('3')],
    ]);
    await chat.send('go');
    assert.deepEqual(shown(chat), ['A', ['calls complete', '1', 'B', '\n', '2'], 'C', 'So', '3']);
    assert.deepEqual(
      reply(chat).parts[1].calls.map(({ args }) => args),
      [{ q: '1' }, { q: '2' }],
    );
  });

  it("fold a host's cards only with group: true, and follow the registry", async () => {
    const { chat, registry } = start([[call('1'), call('2', 'map'), call('3', 'map'), call('4')]]);
    const undo = registry.registerRenderTool({ name: 'map', render });
    await chat.send('go');
    assert.deepEqual(shown(chat), ['1', '2', '3', '4']);
    undo();
    registry.registerRenderTool({ name: 'map', render, group: true });
    assert.deepEqual(shown(chat), [['calls complete', '1', '2', '3', '4']]);
    assert.equal(reply(chat).parts[0].startsOpen, false);
  });

  it('stay apart with toolCallDisplay: separate, where a sub-agent starts open', async () => {
    const { chat, agent } = start([[call('1'), call('2'), started('s'), says('s', 'Hi'), finished('s')]]);
    await chat.send('go');
    assert.equal(reply(chat).parts[1].startsOpen, false);
    chat.configure({ agent, toolCallDisplay: 'separate' });
    assert.deepEqual(shown(chat), ['1', '2', ['s complete', 'Hi']]);
    assert.equal(reply(chat).parts[2].startsOpen, true);
  });

  it('are running, then waiting for a question, then failed if one of them failed', async () => {
    const { chat, agent, registry, props } = start([
      [
        call('1', 'search', 'Error: No'),
        { tool: 'slow', id: '2' },
        pause,
        { result: 'ok' },
        { tool: 'ask', id: '3' },
      ],
      'Done',
    ]);
    registry.registerHumanInTheLoop({ name: 'ask', render, group: true });
    const state = () => [reply(chat).parts[0].status, reply(chat).parts[0].holdsQuestion];
    void chat.send('go');
    await agent.paused();
    assert.deepEqual(state(), ['running', false]);
    agent.resume();
    await rest(chat);
    assert.deepEqual(state(), ['waiting', true]);
    await props('3').respond('yes');
    await until(() => reply(chat).text === 'Done');
    assert.deepEqual(state(), ['failed', false]);
  });
});

describe('sub-agents', () => {
  it('each get a group, nested as they are, however their events are interleaved', async () => {
    const { chat, warnings } = start([
      [
        'Asking.',
        started('a'),
        started('b', { description: 'Checks' }),
        says('a', 'One '),
        ...calls('b', '1', 'search', 'ok'),
        says('a', 'sentence.'),
        ...calls('b', '2', 'delegate'),
        started('c', { parentToolCallId: '2' }),
        started('d', { parentSubagentRunId: 'c' }),
        says('d', 'Deep'),
        { type: 'TOOL_CALL_RESULT', toolCallId: '2', content: 'ok' },
        ...['d', 'c', 'b', 'a'].map((id) => finished(id)),
        'Found it.',
      ],
    ]);
    await chat.send('go');
    assert.deepEqual(shown(chat), [
      'Asking.',
      ['a complete', 'One sentence.'],
      ['b complete', '1', '2', ['c complete', ['d complete', 'Deep']]],
      'Found it.',
    ]);
    const { description, calls: inside } = reply(chat).parts[2];
    assert.deepEqual([description, inside.length], ['Checks', 2]);
    assert.equal(reply(chat).text, 'Asking.\n\nFound it.');
    assert.deepEqual(warnings, []);
  });

  it('fold their own calls only where those stand in more than one row', async () => {
    const search = (id) => calls('a', id, 'search', 'ok');
    const { chat, agent } = start([
      [started('a'), ...search('1'), ...search('2'), says('a', 'So'), pause, ...search('3')],
    ]);
    const turn = chat.send('go');
    await agent.paused();
    assert.deepEqual(shown(chat), [['a running', '1', '2', 'So']]);
    agent.resume();
    await turn;
    assert.deepEqual(shown(chat), [['a complete', ['calls complete', '1', '2'], 'So', '3']]);
  });

  it('are never sent as messages, and keep their names when the host sets messages', async () => {
    const { chat, sent } = start([[started('a'), says('a', 'Hi'), finished('a')], 'Ok']);
    await chat.send('go');
    chat.messages = structuredClone(chat.messages);
    assert.deepEqual(shown(chat), [['a complete', 'Hi']]);
    await chat.send('more');
    assert.deepEqual(sent(1), ['user: go', 'assistant: Hi', 'user: more']);
  });

  it('need no start, and may fail without ending the run', async () => {
    const error = { type: 'SUBAGENT_ERROR', subagentRunId: 'b', message: 'No quota' };
    const { chat } = start([[says('a', 'Hi'), started('b'), error, finished('b'), 'On we go']]);
    await chat.send('go');
    assert.deepEqual(shown(chat), [['subagent complete', 'Hi'], ['b failed'], 'On we go']);
    assert.deepEqual(reply(chat).parts[1].error, { kind: 'failed', message: 'No quota' });
    assert.equal(chat.failure, undefined);
  });

  it("fail the server's calls that they leave open when they fail", async () => {
    const error = { type: 'SUBAGENT_ERROR', subagentRunId: 'a', message: 'No quota' };
    const work = [...calls('a', '1', 'search', 'ok'), ...calls('a', '2'), ...calls('b', '3')];
    const { chat, props, sent } = start([[started('a'), ...work, error], 'Bye']);
    await chat.send('go');
    assert.deepEqual(
      ['1', '2', '3'].map((id) => props(id).error?.message),
      [undefined, 'No quota', undefined],
    );
    await chat.send('again');
    assert.ok(sent(1).includes('2 = Error: No quota'));
  });

  it('are not shown as done when their run was stopped or failed', async () => {
    const { chat, agent } = start([
      [started('a'), finished('a'), started('b'), pause],
      [started('b'), { error: 'Out of order' }],
    ]);
    void chat.send('go');
    await agent.paused();
    assert.deepEqual(shown(chat), [['a complete'], ['b running']]);
    chat.stop();
    assert.deepEqual(
      reply(chat).parts.map(({ error }) => error?.kind),
      [undefined, 'cancelled'],
    );
    await chat.send('again');
    assert.deepEqual(reply(chat).parts[0].error, { kind: 'failed', message: 'Out of order' });
    assert.equal(chat.turns[1].parts[1].error.kind, 'cancelled');
  });

  it('wait while they are suspended, and finish with the run that resumes them', async () => {
    const { chat, agent } = start([
      [
        started('a'),
        finished('a', { outcome: { type: 'suspended' } }),
        { interrupt: { subagentRunId: 'a' } },
      ],
      [says('a', 'Thanks'), pause],
    ]);
    await chat.send('go');
    const [group] = reply(chat).parts;
    assert.deepEqual([shown(chat), group.holdsQuestion], [[['a waiting', 'interrupt']], true]);
    group.parts[0].resolve('yes');
    await agent.paused();
    assert.deepEqual(shown(chat), [['a running', 'interrupt', 'Thanks']]);
    agent.resume();
    await rest(chat);
    assert.equal(reply(chat).parts[0].status, 'complete');
  });

  it("start open, with every group around them, if they hold a host's card", async () => {
    const { chat, registry } = start([
      [started('a'), started('b', { parentSubagentRunId: 'a' }), ...calls('b', '1', 'map', 'ok')],
    ]);
    registry.registerRenderTool({ name: 'map', render });
    await chat.send('go');
    const [outer] = reply(chat).parts;
    assert.deepEqual([outer.startsOpen, outer.parts[0].startsOpen], [true, true]);
  });

  it('are all shown when they name one another as parents, or are nested without end', async () => {
    const chain = Array.from({ length: 300 }, (_, i) =>
      started(`s${i}`, { parentSubagentRunId: `s${(i + 299) % 300}` }),
    );
    const { chat } = start([chain]);
    await chat.send('go');
    assert.equal(shown(chat).flat(8).length, 300);
    assert.ok(
      shown(chat)
        .flat(8)
        .every((line) => typeof line === 'string'),
    );
  });

  it('keep their identity through a delta in another', async () => {
    const { chat, agent } = start([
      [
        started('a'),
        ...calls('a', '1', 'x', 'ok'),
        started('b'),
        ...calls('b', '2', 'x', 'ok'),
        says('b', 'One'),
        pause,
        says('b', ' two'),
        pause,
      ],
    ]);
    void chat.send('go');
    await agent.paused();
    const before = reply(chat).parts;
    agent.resume();
    await until(() => reply(chat).parts[1].parts[1].text === 'One two');
    const after = reply(chat).parts;
    assert.equal(after[0], before[0]);
    assert.equal(after[1].calls, before[1].calls);
    chat.stop();
  });
});

import { expect } from 'chai';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { ask, lines, open, pause, records, until } from './support.js';

describe('persist in two tabs', () => {
  it("shows the other's messages, and loses none when both send at once", async () => {
    const agent = new ScriptedAgent(({ messages }) => `Re ${messages.at(-1).content}`);
    const [a, b] = [await open(agent), await open(agent)];
    await Promise.all([a.chat.send('a'), b.chat.send('b')]);
    await until(() => a.chat.messages.length === 4 && b.chat.messages.length === 4);
    expect(lines(a.chat.messages)).to.deep.equal([
      'user: a',
      'assistant: Re a',
      'user: b',
      'assistant: Re b',
    ]);
    expect(b.chat.messages).to.deep.equal(a.chat.messages);
    expect(agent.requests[1].messages).to.have.length(3);
  });

  it('closes a question in both, and posts one follow-up even if both answer', async () => {
    const agent = new ScriptedAgent([[ask('c1')], 'ok']);
    const [a, b] = [await open(agent), await open(agent)];
    await a.chat.send('go');
    await until(() => b.chat.status === 'waiting');
    await Promise.all([b.props('c1').respond('from b'), a.props('c1').respond('from a')]);
    await until(() => [a, b].every(({ chat }) => chat.status === 'idle' && chat.messages.length === 4));
    expect([a.props('c1').result, b.props('c1').result]).to.deep.equal(['from b', 'from b']);
    expect(agent.requests).to.have.length(2);
  });

  it('lets a new tab watch a run and a handler without cancelling either', async () => {
    const agent = new ScriptedAgent([[{ text: ['So far', pause] }, { tool: 'act', id: 'h' }], 'ok']);
    const a = await open(agent);
    let finish;
    a.gate = new Promise((resolve) => (finish = resolve));
    const turn = a.chat.send('go');
    await agent.paused();
    const b = await open(agent);
    await until(() => b.chat.messages[1]?.content === 'So far');
    expect(b.chat.status).to.equal('running');
    agent.resume();
    await until(() => b.chat.call('h'));
    expect(b.props('h').error).to.equal(undefined);
    finish('done');
    await turn;
    await b.rest();
    expect(b.chat.messages).to.deep.equal(a.chat.messages);
    expect([a.ran, b.ran, b.props('h').result, b.chat.failure]).to.deep.equal([['h'], [], 'done', undefined]);
  });

  it("does not cancel a handler that waits behind the first tab's question", async () => {
    const agent = new ScriptedAgent([[ask('c1'), { tool: 'act', id: 'h' }], 'ok']);
    const a = await open(agent);
    await a.chat.send('go');
    const b = await open(agent);
    await a.props('c1').respond('yes');
    await until(() => b.chat.messages.at(-1).content === 'ok');
    expect([a.ran, b.ran, b.props('h').error]).to.deep.equal([['h'], [], undefined]);
  });

  it('stops the run from the tab that is only watching', async () => {
    const agent = new ScriptedAgent([[{ text: ['So far', pause] }]]);
    const [a, b] = [await open(agent), await open(agent)];
    const turn = a.chat.send('go');
    await until(() => b.chat.status === 'running');
    b.chat.stop();
    await turn;
    await b.rest();
    expect([a.chat.status, b.chat.failure]).to.deep.equal(['idle', undefined]);
  });

  it('empties a thread that the other tab deleted', async () => {
    const [a, b] = [await open(new ScriptedAgent(['ok'])), await open()];
    await a.chat.send('go');
    await until(() => b.chat.messages.length === 2);
    await a.chat.deleteThread('t');
    await until(() => b.chat.messages.length === 0);
    await b.close();
    expect(await records()).to.deep.equal([]);
  });
});

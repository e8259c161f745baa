import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { all, mountChat, part, press, record, stage, textOf, texts, type, until } from './harness.js';

const tool = (name: string) => ({ name, description: name, handler: () => 'done' });

describe('methods and events', () => {
  it('tells of a turn from outside a shadow root, but not of each delta as a message', async () => {
    const outer = stage.appendChild(document.createElement('div'));
    const inner = outer.attachShadow({ mode: 'open' }).appendChild(document.createElement('div'));
    const { chat } = mountChat([[{ state: { n: 1 } }, 'word '.repeat(50), { type: 'NOVEL' }]], {}, inner);
    const [submits, statuses, states, events, lists, warnings] = [
      'submit',
      'status',
      'state',
      'event',
      'messages',
      'warning',
    ].map((name) => record(stage, `copilot-${name}`));
    await chat.send('Hi');
    expect(submits).to.deep.equal([{ text: 'Hi', content: 'Hi' }]);
    expect(statuses).to.deep.equal([{ status: 'running' }, { status: 'idle' }]);
    expect(states).to.deep.equal([{ state: { n: 1 } }]);
    expect(events!.filter(({ event }) => event.type === 'TEXT_MESSAGE_CONTENT').length).to.be.at.least(50);
    expect(lists!.length).to.be.within(2, 5);
    expect(lists!.at(-1).messages).to.equal(chat.messages);
    expect(warnings!.map(({ code }) => code)).to.deep.equal(['unknown-event']);
  });

  it('keeps a message back when copilot-submit is cancelled', async () => {
    const { chat, agent } = mountChat([], { suggestions: ['Offer'] });
    const submits = record(chat, 'copilot-submit');
    chat.addEventListener('copilot-submit', (event) => event.preventDefault());
    await chat.send('Method');
    await press(chat, 'Offer');
    await type(chat, 'Typed');
    await sendKeys({ press: 'Enter' });
    expect(submits.map(({ text }) => text)).to.deep.equal(['Method', 'Offer', 'Typed']);
    expect(part(chat, 'input').value).to.equal('Typed');
    expect(agent.requests).to.have.length(0);
  });

  it('rejects what is no message', async () => {
    const error = await mountChat()
      .chat.send(7 as never)
      .catch((thrown) => thrown);
    expect(error).to.be.instanceOf(TypeError);
  });

  it('names a failure, keeps the cut-off text, and offers Retry', async () => {
    const { chat } = mountChat([
      [{ type: 'TEXT_MESSAGE_CHUNK', messageId: 'a', delta: 'Half' }, { error: '<b>Overloaded</b>' }],
      'Whole',
    ]);
    const errors = record(chat, 'copilot-error');
    await chat.send('Hi');
    await chat.updateComplete;
    expect(errors.map(({ code }) => code)).to.deep.equal(['run-failed']);
    expect(all(chat, '[role=alert]').map(textOf)).to.deep.equal(['Something went wrong <b>Overloaded</b>']);
    expect(textOf(part(chat, 'transcript'))).to.match(/Half\s*This reply was interrupted/);
    await press(chat, 'Retry');
    await until(() => texts(chat, 'assistant-message').includes('Whole'));
    expect(all(chat, '[role=alert]')).to.have.length(0);
  });

  it('says so when it has no agent, and retries once it has', async () => {
    const { chat, agent } = mountChat(['Hello'], { agent: undefined });
    await chat.send('Hi');
    await until(() => textOf(part(chat, 'notice')).includes('agent-url'));
    chat.agent = agent;
    chat.retry();
    await until(() => texts(chat, 'assistant-message').includes('Hello'));
  });

  it('pauses at the cap on follow-ups, and offers Continue', async () => {
    const { chat, agent } = mountChat(() => [{ tool: 'again' }]);
    chat.setAttribute('max-follow-ups', '1');
    chat.registerFrontendTool(tool('again'));
    await chat.send('Go');
    expect([chat.status, agent.requests.length]).to.deep.equal(['idle', 2]);
    await press(chat, 'Continue');
    await until(() => agent.requests.length > 2);
  });

  it('shows its status to CSS', async () => {
    const { chat, agent } = mountChat([[{ pause: true }]]);
    void chat.send('Hi');
    await agent.paused();
    expect(chat.matches(':state(running)')).to.equal(true);
    chat.stop();
    await chat.updateComplete;
    expect(chat.matches(':state(running)')).to.equal(false);
  });
});

describe('copilot-messages', () => {
  it('has the messages of its own thread, even if they are first read after another was opened', async () => {
    const { chat } = mountChat(['One', 'Two'], { threadId: 'first' });
    const details = record(chat, 'copilot-messages');
    await chat.send('A');
    chat.newThread();
    await chat.send('B');
    const late = details.findLast(({ threadId }) => threadId === 'first');
    expect(late.messages.map(({ content }: { content: string }) => content)).to.eql(['A', 'One']);
  });
});

import { expect } from 'chai';
import { activity, button, column, face, field, operation, submit, surface, type } from './a2ui-support.js';
import { mountChat, pause, until } from './support.js';

const form = surface([...column(field('name'), button(submit)), face], { name: '' });
const actionOf = ({ forwardedProps }: { forwardedProps?: any }) =>
  forwardedProps.a2uiAction?.userAction.context;

async function fillAndSubmit({ find }: ReturnType<typeof mountChat>) {
  await type(await find('input'), 'Ada');
  (await find('button')).click();
}

async function switchAwayAndBack({ chat, all, find }: ReturnType<typeof mountChat>) {
  const { threadId } = chat;
  chat.newThread();
  await until(() => all('input').length === 0);
  chat.threadId = threadId;
  await find('input');
}

describe('an A2UI action during a reply', () => {
  async function submitDuringReply() {
    const mounted = mountChat([[form, pause], 'Thanks'], { a2ui: true });
    void mounted.chat.send('Show it');
    await fillAndSubmit(mounted);
    await mounted.note(/^Queued/);
    return mounted;
  }

  it('is shown as queued, and sent when the reply ends', async () => {
    const { chat, agent, texts } = await submitDuringReply();
    agent.resume();
    await until(() => chat.turns.at(-1)!.text === 'Thanks');
    expect(actionOf(agent.requests[1])).to.eql({ name: 'Ada' });
    expect(texts('.note')).to.eql([]);
  });

  it('is given back on Stop, and can be submitted again', async () => {
    const { chat, agent, find, note, texts } = await submitDuringReply();
    chat.stop();
    await note(/was not sent/);
    expect(agent.requests).to.have.length(1);
    (await find('button')).click();
    await until(() => chat.turns.at(-1)!.text === 'Thanks');
    expect(actionOf(agent.requests[1])).to.eql({ name: 'Ada' });
    expect(texts('.note')).to.eql([]);
  });

  it('is given back when the person leaves the thread', async () => {
    const mounted = await submitDuringReply();
    await switchAwayAndBack(mounted);
    await mounted.note(/was not sent/);
    expect(mounted.all('input')[0].value).to.equal('Ada');
  });
});

describe('a run that starts while a question is open', () => {
  async function ask() {
    const mounted = mountChat([[form, { tool: 'confirm' }], 'Fine'], { a2ui: true });
    mounted.chat.registerHumanInTheLoop({ name: 'confirm', render: () => 'Sure?' });
    await mounted.chat.send('Show it');
    const toolResult = async () => (await until(() => mounted.agent.requests[1])).messages.at(-1)!.content;
    return { mounted, toolResult };
  }

  it('tells the model which action the person took instead', async () => {
    const { mounted, toolResult } = await ask();
    await fillAndSubmit(mounted);
    expect(await toolResult())
      .to.include('performed the action')
      .and.include('submit')
      .and.not.include('message');
  });

  it('does not tell the model of a message when the page started the run', async () => {
    const { mounted, toolResult } = await ask();
    await mounted.chat.run();
    expect(await toolResult()).to.include('the application started another run');
  });
});

describe('A2UI values after a switch of thread', () => {
  it('are what was typed, whether it was sent or not', async () => {
    const mounted = mountChat(
      [
        [surface([...column(field('name'), field('city'), button(submit)), face], { city: 'Oslo' })],
        'Thanks',
      ],
      { a2ui: true },
    );
    const { chat, all } = mounted;
    await chat.send('Show it');
    await fillAndSubmit(mounted);
    await until(() => chat.turns.at(-1)!.text === 'Thanks');
    all('input')[1].select();
    await type(all('input')[1], 'Rome');
    await switchAwayAndBack(mounted);
    expect(all('input').map(({ value }) => value)).to.eql(['Ada', 'Rome']);
    expect(mounted.texts('.note')).to.eql([]);
  });

  it('are cleared by the agent’s reset once, and not again', async () => {
    const reset = activity({ a2ui_operations: [operation('updateDataModel', { path: '/name', value: '' })] });
    const mounted = mountChat([[form], [reset], 'Thanks'], { a2ui: true });
    const { chat, all } = mounted;
    await chat.send('Show it');
    await fillAndSubmit(mounted);
    await until(() => all('input')[0].value === '' && chat.status === 'idle');
    await switchAwayAndBack(mounted);
    expect(all('input')[0].value).to.equal('');

    await fillAndSubmit(mounted);
    await until(() => chat.turns.at(-1)!.text === 'Thanks');
    await switchAwayAndBack(mounted);
    expect(all('input')[0].value).to.equal('Ada');
  });
});

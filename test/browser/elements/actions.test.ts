import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import {
  all,
  buttons,
  focused,
  history,
  mountChat,
  nextTask,
  part,
  press,
  record,
  saidIn,
  stage,
  textOf,
  texts,
  until,
} from './harness.js';

describe('message actions', () => {
  it('copies a whole reply as Markdown, and says when it may not', async () => {
    const { chat } = mountChat([['**One**', { tool: 'x', result: 'ok' }, 'Two']]);
    await chat.send('Hi');
    await chat.updateComplete;
    const copied: string[] = [];
    try {
      navigator.clipboard.writeText = async (text) => void copied.push(text);
      await press(chat, 'Copy message');
      await nextTask();
      expect(copied).to.deep.equal(['**One**\n\nTwo']);
      navigator.clipboard.writeText = () => Promise.reject(new Error('Denied'));
      document.execCommand = () => false;
      await press(chat, 'Copy message');
      await until(() => textOf(part(chat, 'notice')).includes('copying'));
    } finally {
      delete (navigator.clipboard as any).writeText;
      delete (document as any).execCommand;
    }
  });

  it('edits a message and sends it again, without what followed', async () => {
    const { chat, agent } = mountChat(['New answer'], { messages: history(6) });
    await chat.updateComplete;
    buttons(chat, 'Edit message')[1]!.click();
    (await until(() => all(chat, '.editor textarea')[0])).select();
    await sendKeys({ type: 'Changed' });
    await sendKeys({ press: 'Enter' });
    await until(() => texts(chat, 'assistant-message').join() === 'Message 1,New answer');
    expect(saidIn(agent.requests[0])).to.deep.equal(['Message 0', 'Message 1', 'Changed']);
    await until(() => focused(chat) === part(chat, 'input'));
  });

  it('gives an edit up on Escape, which then does not close the popup', async () => {
    const { chat } = mountChat([], { messages: history(2), layout: 'popup', open: true });
    await press(chat, 'Edit message');
    await until(() => all(chat, '.editor')[0]);
    await sendKeys({ type: 'x' });
    await sendKeys({ press: 'Escape' });
    expect([chat.open, texts(chat, 'user-message'), focused(chat)!.ariaLabel]).to.deep.equal([
      true,
      ['Message 0'],
      'Edit message',
    ]);
  });

  it('regenerates the latest reply', async () => {
    const { chat, agent } = mountChat(['Again'], { messages: history(4) });
    await chat.updateComplete;
    expect(buttons(chat, 'Regenerate')).to.have.length(2);
    await press(chat, 'Regenerate');
    await until(() => texts(chat, 'assistant-message').join() === 'Message 1,Again');
    expect(saidIn(agent.requests[0])).to.deep.equal(['Message 0', 'Message 1', 'Message 2']);
  });

  it('rates a reply, and takes the rating back', async () => {
    const { chat } = mountChat([], { messages: history(2) });
    const ratings = record(stage, 'copilot-feedback');
    await chat.updateComplete;
    expect(buttons(chat, 'Good reply')).to.have.length(0);
    chat.feedback = true;
    for (const name of ['Good reply', 'Bad reply']) await press(chat, name);
    expect(all(chat, '[aria-pressed=true]').map(({ ariaLabel }) => ariaLabel)).to.deep.equal(['Bad reply']);
    await press(chat, 'Bad reply');
    expect(ratings).to.deep.equal(['up', 'down', null].map((value) => ({ messageId: 'm1', value })));
  });
});

import { expect } from 'chai';
import { html } from 'lit';
import {
  all,
  callMessage,
  finishedCall,
  history,
  mountChat,
  part,
  press,
  record,
  saidIn,
  textOf,
  texts,
  type,
  until,
} from './harness.js';

describe('the view model on the element', () => {
  it('gives the turns, and the messages that are queued', async () => {
    const { chat, agent } = mountChat([['One', { pause: true }], 'Two']);
    void chat.send('First');
    await agent.paused();
    const second = chat.send('Second');
    await until(() => chat.queued.length);
    expect(chat.queued.map(({ text }) => text)).to.deep.equal(['Second']);
    expect(chat.turns.map(({ text }) => text)).to.deep.equal(['First', 'One']);
    agent.resume();
    await second;
    expect(chat.queued).to.deep.equal([]);
    expect(chat.turns.map(({ text }) => text)).to.deep.equal(['First', 'One', 'Second', 'Two']);
  });

  it('shows a draft that the page sets, and gives back what is typed', async () => {
    const { chat, agent } = mountChat(['Hello']);
    const file = { type: 'document', source: { type: 'url', value: 'https://example.com/a.pdf' } } as const;
    chat.draft = { attachments: [file] };
    chat.draft = { text: 'Dear' };
    await chat.updateComplete;
    expect([part(chat, 'input').value, texts(chat, 'attachment')]).to.deep.equal(['Dear', ['example.com']]);
    await type(chat, ' Ada');
    expect(chat.draft.text).to.equal('Dear Ada');
    await press(chat, 'Send');
    await until(() => agent.requests.length);
    expect(saidIn(agent.requests[0])).to.deep.equal([[{ type: 'text', text: 'Dear Ada' }, file]]);
    expect(chat.draft).to.deep.equal({ text: '', attachments: [] });
  });

  it('edits a turn, unless copilot-submit is cancelled', async () => {
    const { chat, agent } = mountChat(['New answer'], { messages: history(4) });
    const { id } = chat.turns[2]!;
    chat.addEventListener('copilot-submit', (event) => event.preventDefault(), { once: true });
    await chat.edit(id, 'Cancelled');
    await chat.edit(id, 'Changed');
    expect(agent.requests.map(saidIn)).to.deep.equal([['Message 0', 'Message 1', 'Changed']]);
  });

  it('regenerates the last reply', async () => {
    const { chat } = mountChat(['Again'], { messages: history(2) });
    await chat.regenerate();
    await chat.updateComplete;
    expect(texts(chat, 'assistant-message')).to.deep.equal(['Again']);
  });

  it('shows a rating that the page sets, without firing copilot-feedback', async () => {
    const { chat } = mountChat([], { messages: history(2), feedback: true });
    const events = record(chat, 'copilot-feedback');
    const pressed = async () => {
      await chat.updateComplete;
      return all(chat, '[aria-pressed=true]').map(({ ariaLabel }) => ariaLabel);
    };
    chat.rate(chat.turns[1]!.id, 'up');
    expect(await pressed()).to.deep.equal(['Good reply']);
    chat.rate(chat.turns[1]!.id, null);
    expect(await pressed()).to.deep.equal([]);
    expect(events).to.deep.equal([]);
  });
});

describe('the parts of a turn', () => {
  it('keep a card’s nodes when a snapshot moves its call to another turn', async () => {
    const [question, answer, followUp] = history(3);
    const { chat, agent } = mountChat(
      [
        [
          { type: 'TOOL_CALL_START', toolCallId: 'c', toolCallName: 'form', parentMessageId: 'asks-c' },
          { type: 'TOOL_CALL_END', toolCallId: 'c' },
          { pause: true },
          { type: 'MESSAGES_SNAPSHOT', messages: [question, answer, followUp, callMessage('c', 'form')] },
        ],
      ],
      { messages: [question!, answer!] },
    );
    chat.registerRenderTool({ name: 'form', render: () => html`<input />` });
    const finished = chat.run();
    const input = await until(() => chat.querySelector('input'));
    await agent.paused();
    agent.resume();
    await finished;
    await chat.updateComplete;
    expect(chat.turns.at(-1)!.parts.map(({ type }) => type)).to.deep.equal(['toolCall']);
    expect(chat.querySelector('input') === input && input.checkVisibility()).to.equal(true);
  });

  it('stay in order in a very long turn', async () => {
    const { chat } = mountChat([], { toolCallDisplay: 'separate' });
    const names = Array.from({ length: 160 }, (_, index) => `tool${index}`);
    const lists = [names.slice(40, 70), names, names.filter((_, i) => i % 7), names.toReversed(), ['tool3']];
    for (const list of lists) {
      chat.messages = [...history(2), ...list.flatMap((name) => finishedCall(name, name))];
      await chat.updateComplete;
      expect(all(chat, '[part=card] code').map(textOf)).to.deep.equal(list);
    }
  });
});

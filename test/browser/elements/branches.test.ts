import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import {
  all,
  buttons,
  focused,
  history,
  mountChat,
  nextFrame,
  part,
  press,
  saidIn,
  textOf,
  texts,
  until,
} from './harness.js';

const LONG = Array.from({ length: 40 }, (_, index) => `Line ${index}`).join('\n\n');

describe('the branch switcher', () => {
  async function regenerated(reply = 'Again', messages = history(4)) {
    const { chat, agent } = mountChat([reply], { messages });
    await chat.updateComplete;
    buttons(chat, 'Regenerate')[0]!.click();
    await until(() => texts(chat, 'branch-switcher').join() === '2 / 2');
    return { chat, agent };
  }

  it('steps through the versions of an earlier reply, keeps the focus, and runs nothing', async () => {
    const { chat, agent } = await regenerated();
    expect([saidIn(agent.requests[0]), texts(chat, 'assistant-message')]).to.eql([['Message 0'], ['Again']]);
    await press(chat, 'Previous version');
    await chat.updateComplete;
    expect(texts(chat, 'assistant-message')).to.eql(['Message 1', 'Message 3']);
    expect([focused(chat)!.ariaLabel, focused(chat)!.ariaDisabled]).to.eql(['Previous version', 'true']);
    expect(part(chat, 'branch-switcher').ariaLabel).to.equal('Version 1 of 2');

    await sendKeys({ press: 'Enter' });
    await sendKeys({ press: 'Tab' });
    await sendKeys({ press: 'Enter' });
    await until(() => texts(chat, 'assistant-message').join() === 'Again');
    expect(agent.requests).to.have.length(1);
  });

  it('stays under the pointer when the other branch is longer', async () => {
    const { chat } = await regenerated(
      LONG,
      history(6, () => LONG),
    );
    await nextFrame();
    const top = () => part(chat, 'branch-switcher').getBoundingClientRect().top;
    const before = top();
    await press(chat, 'Previous version');
    await nextFrame();
    await nextFrame();
    expect([textOf(part(chat, 'branch-switcher')), top()]).to.satisfy(
      ([text, now]: [string, number]) => text === '1 / 2' && Math.abs(now - before) < 2,
    );
  });

  it('deletes a version only after a confirmation, which a double click cannot give', async () => {
    const { chat } = await regenerated();
    await press(chat, 'Delete this version');
    buttons(chat, 'Delete')[0]!.dispatchEvent(new MouseEvent('click', { detail: 2 }));
    await sendKeys({ press: 'Escape' });
    expect([chat.turns[1]!.branch.count, focused(chat)!.ariaLabel]).to.eql([2, 'Delete this version']);

    await press(chat, 'Delete this version');
    await press(chat, 'Delete');
    await chat.updateComplete;
    expect(texts(chat, 'assistant-message')).to.eql(['Message 1', 'Message 3']);
    expect([part(chat, 'branch-switcher'), focused(chat)!.ariaLabel]).to.eql([undefined, 'Copy message']);
  });

  it('leads back from a reply that failed before it said anything', async () => {
    const { chat } = mountChat([[{ error: 'Down' }]], { messages: history(2) });
    await chat.regenerate();
    await press(chat, 'Previous version');
    await until(() => texts(chat, 'assistant-message').join() === 'Message 1' && !part(chat, 'notice'));
  });

  it('lets a version that said nothing be asked for again', async () => {
    const { chat } = mountChat([[{ error: 'Down' }], 'Up'], { messages: history(2) });
    await chat.regenerate();
    await press(chat, 'Previous version');
    await press(chat, 'Next version');
    await press(chat, 'Regenerate');
    await until(() => texts(chat, 'assistant-message').join() === 'Up');
    await until(() => texts(chat, 'branch-switcher').join() === '2 / 2');
  });

  it("comes after a user's own buttons for Tab, as it does on screen", async () => {
    const { chat } = mountChat(['Again'], { messages: history(2) });
    await chat.edit(chat.turns[0]!.id, 'Edited');
    await chat.updateComplete;
    const lefts = all(chat, '[part=user-turn] button').map((button) => button.getBoundingClientRect().left);
    expect(lefts).to.eql(lefts.toSorted((a, b) => a - b));
  });

  it('fits a long question about deleting into a narrow chat', async () => {
    const { chat } = await regenerated();
    await press(chat, 'Delete this version');
    chat.style.width = '320px';
    chat.locale = 'fr';
    await chat.updateComplete;
    const { right } = part(chat, 'branch-switcher').getBoundingClientRect();
    expect(right).to.be.at.most(chat.getBoundingClientRect().right);
  });
});

describe('the editor', () => {
  const file = (filename: string) => ({
    type: 'document' as const,
    source: { type: 'data' as const, value: 'YSxi', mimeType: 'text/csv' },
    metadata: { filename },
  });

  it('stays in view while the reply below it grows', async () => {
    const { chat, agent } = mountChat([['First', { pause: true }, LONG]], { messages: history(20) });
    const sending = chat.send('A typo');
    await agent.paused();
    await chat.updateComplete;
    await press(chat, 'Edit message');
    const field = await until(() => all(chat, '.editor textarea')[0]);
    await nextFrame();
    agent.resume();
    await sending;
    await chat.updateComplete;
    await nextFrame();
    const { top, bottom } = part(chat, 'transcript').getBoundingClientRect();
    expect(field.getBoundingClientRect().top).to.be.within(top, bottom);
  });

  it('removes a file that the model rejected, and keeps the others', async () => {
    const { chat, agent } = mountChat([[{ error: 'No CSV, please' }], 'Better']);
    await chat.send([{ type: 'text', text: 'Read' }, file('bad.csv'), file('good.csv')]);
    await press(chat, 'Edit message');
    await press(chat, 'Remove bad.csv');
    await sendKeys({ press: 'Enter' });
    await until(() => texts(chat, 'assistant-message').join() === 'Better');
    expect(saidIn(agent.requests[1])).to.eql([[{ type: 'text', text: 'Read' }, file('good.csv')]]);
    await press(chat, 'Previous version');
    await until(() => texts(chat, 'attachment').join() === 'bad.csv,good.csv');
  });
});

describe('older messages that a host adds', () => {
  for (const count of [20, 300]) {
    it(`leave the line that is being read at the top where it is, with ${count} of them`, async () => {
      const messages = history(count + 30);
      const { chat } = mountChat([], { messages: messages.slice(count) });
      await chat.updateComplete;
      await nextFrame();
      part(chat, 'transcript').scrollTop = 0;
      await until(() => buttons(chat, 'Scroll to the latest message').length);
      const line = all(chat, '[part=user-message]')[0];
      const { top } = line.getBoundingClientRect();

      chat.messages = [...messages.slice(0, count), ...chat.messages];
      await chat.updateComplete;
      for (let frame = 0; frame < 4; frame++) await nextFrame();
      expect(all(chat, '[part=user-message]').indexOf(line)).to.equal(count / 2);
      expect(line.getBoundingClientRect().top).to.be.closeTo(top, 2);
    });
  }
});

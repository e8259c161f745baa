import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import { buttons, mountChat, part, press, record, saidIn, textOf, texts, type, until } from './harness.js';

describe('the composer', () => {
  it('grows with Shift+Enter, sends with Enter, and ignores blank text', async () => {
    const { chat, agent } = mountChat(['Hello']);
    const input = part(chat, 'input');
    const oneLine = input.offsetHeight;
    await type(chat, ' ');
    await sendKeys({ press: 'Enter' });
    await type(chat, '<b>One');
    await sendKeys({ down: 'Shift' });
    await sendKeys({ press: 'Enter' });
    await sendKeys({ up: 'Shift' });
    await type(chat, 'Two');
    expect(input.offsetHeight).to.be.above(oneLine);
    await sendKeys({ press: 'Enter' });
    await until(() => part(chat, 'assistant-message'));
    expect(agent.requests.map(saidIn)).to.deep.equal([['<b>One\nTwo']]);
    expect(part(chat, 'user-message').innerText).to.equal('<b>One\nTwo');
    expect([input.value, input.offsetHeight]).to.deep.equal(['', oneLine]);
  });

  const enter = (init: KeyboardEventInit) =>
    new KeyboardEvent('keydown', { key: 'Enter', cancelable: true, ...init });
  const end = () => new CompositionEvent('compositionend');
  const orders = {
    Chrome: () => [enter({ isComposing: true }), end()],
    Safari: () => [end(), enter({ keyCode: 229 })],
  };
  for (const [browser, events] of Object.entries(orders)) {
    it(`leaves the Enter that confirms a candidate to the IME, in ${browser}’s order`, async () => {
      const { chat } = mountChat(['Hello']);
      const submits = record(chat, 'copilot-submit');
      await type(chat, 'kanji');
      for (const event of events()) expect(part(chat, 'input').dispatchEvent(event)).to.equal(true);
      expect(submits).to.have.length(0);
      await sendKeys({ press: 'Enter' });
      expect(submits).to.have.length(1);
    });
  }

  const afterCommit = {
    'a second key press': () => enter({ keyCode: 13 }),
    'a line break': () => new InputEvent('beforeinput', { inputType: 'insertLineBreak', cancelable: true }),
  };
  for (const [name, event] of Object.entries(afterCommit)) {
    it(`sends Korean once and whole when the IME passes Enter on as ${name}`, async () => {
      const { chat } = mountChat(['Hello']);
      const submits = record(chat, 'copilot-submit');
      const input = part(chat, 'input');
      input.value = '안녕';
      for (const each of [new InputEvent('input'), ...orders.Chrome()]) input.dispatchEvent(each);
      expect(input.dispatchEvent(event())).to.equal(false);
      await chat.updateComplete;
      expect([submits.map(({ text }) => text), input.value]).to.deep.equal([['안녕'], '']);
    });
  }

  it('keeps typing from the page’s shortcuts, but not Tab or modified keys', async () => {
    const { chat } = mountChat();
    const heard: string[] = [];
    const listening = new AbortController();
    for (const name of ['keydown', 'keypress', 'keyup'])
      document.addEventListener(name, (event: any) => heard.push(`${name} ${event.key}`), {
        signal: listening.signal,
      });
    await type(chat, 's/');
    expect([heard, part(chat, 'input').value]).to.deep.equal([[], 's/']);
    part(chat, 'input').dispatchEvent(
      new KeyboardEvent('keydown', { key: 'k', metaKey: true, bubbles: true, composed: true }),
    );
    await sendKeys({ press: 'Tab' });
    listening.abort();
    expect(heard).to.include.members(['keydown k', 'keydown Tab']);
  });

  it('shows a queued message, and gives it back on Stop', async () => {
    const { chat, agent } = mountChat([[{ pause: true }]]);
    expect(buttons(chat, 'Stop')).to.have.length(0);
    void chat.send('First');
    await agent.paused();
    await type(chat, 'Second');
    await press(chat, 'Send');
    await until(() => /Second\s*Queued/.test(textOf(part(chat, 'transcript'))));
    await press(chat, 'Stop');
    await until(() => part(chat, 'input').value === 'Second');
    expect(textOf(part(chat, 'transcript'))).not.to.include('Second');
  });

  it('sends a suggestion’s message, and leaves the draft', async () => {
    const { chat, agent } = mountChat([[{ pause: true }]], {
      suggestions: ['Plain', { title: 'Short', message: 'The long form' }],
    });
    await type(chat, 'Draft');
    await press(chat, 'Short');
    await agent.paused();
    expect(saidIn(agent.requests[0])).to.deep.equal(['The long form']);
    expect([texts(chat, 'suggestion'), part(chat, 'input').value]).to.deep.equal([[], 'Draft']);
  });
});

import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import {
  all,
  buttons,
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

describe('the composer', () => {
  it('lines up a bare button or select in its slots with Send', async () => {
    const { chat } = mountChat([]);
    chat.innerHTML = '<button slot="composer-start">Web</button><select slot="composer-end"></select>';
    await chat.updateComplete;
    const send = part(chat, 'send-button').getBoundingClientRect();
    for (const control of chat.children) {
      const { top, bottom } = control.getBoundingClientRect();
      expect(top).to.be.closeTo(send.top, 1);
      expect(bottom).to.be.closeTo(send.bottom, 1);
    }
  });

  it('keeps a long placeholder on one line', async () => {
    const { chat } = mountChat([]);
    chat.labels = { placeholder: 'Ask anything at all. '.repeat(20) };
    await chat.updateComplete;
    const input = part(chat, 'input');
    expect(input.scrollHeight).to.be.closeTo(input.clientHeight, 1);
  });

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

  describe('on a touch screen', () => {
    const { matchMedia } = window;
    beforeEach(() => {
      window.matchMedia = (query) => matchMedia.call(window, query === '(pointer: coarse)' ? 'all' : query);
    });
    afterEach(() => Object.assign(window, { matchMedia }));

    it('breaks the line with Return, and sends with the button', async () => {
      const { chat } = mountChat(['Hello']);
      const submits = record(chat, 'copilot-submit');
      await type(chat, 'One\nTwo');
      expect([submits.length, part(chat, 'input').enterKeyHint]).to.deep.equal([0, 'enter']);
      await press(chat, 'Send');
      expect(submits.map(({ text }) => text)).to.deep.equal(['One\nTwo']);
    });

    it('sends with Return if the chat has enterkeyhint="send"', async () => {
      const { chat } = mountChat(['Hello'], { enterKeyHint: 'send' });
      const submits = record(chat, 'copilot-submit');
      await type(chat, 'One\n');
      expect([submits.length, part(chat, 'input').enterKeyHint]).to.deep.equal([1, 'send']);
    });

    it('breaks the line in the editor too, and sends with Ctrl+Enter', async () => {
      const { chat, agent } = mountChat(['Hello'], { messages: history(2) });
      await press(chat, 'Edit message');
      const editor = await until(() => all(chat, '.editor textarea')[0]);
      editor.select();
      await sendKeys({ type: 'One\nTwo' });
      editor.dispatchEvent(enter({ ctrlKey: true }));
      await until(() => agent.requests.length);
      expect(saidIn(agent.requests[0])).to.deep.equal(['One\nTwo']);
    });

    it('chooses from a trigger’s list with Return', async () => {
      const { chat } = mountChat();
      chat.registerTrigger({ character: '@', search: () => [{ label: 'Ada', insert: '@Ada ' }] });
      await type(chat, '@');
      await until(() => part(chat, 'trigger-item'));
      await sendKeys({ press: 'Enter' });
      expect(part(chat, 'input').value).to.equal('@Ada ');
    });
  });

  it('shows its slots inside its box, above and on either side of the input', async () => {
    const { chat } = mountChat();
    const slotted = ['top', 'start', 'end'].map((name) =>
      Object.assign(document.createElement('button'), { slot: `composer-${name}`, textContent: name }),
    );
    chat.append(...slotted);
    await chat.updateComplete;
    const nodes = [...slotted, ...['composer', 'input', 'send-button'].map((name) => part(chat, name))];
    const [top, start, end, box, input, send] = nodes.map((node) => node.getBoundingClientRect());
    expect(top.top).to.be.above(box.top);
    expect(top.bottom).to.be.at.most(input.top);
    const edges = [
      box.left,
      start.left,
      start.right,
      input.left,
      input.right,
      end.left,
      end.right,
      send.left,
    ];
    expect(edges).to.deep.equal(edges.toSorted((a, b) => a - b));
  });

  it('fires copilot-draft once for each change, whoever makes it', async () => {
    const { chat } = mountChat(['Hello']);
    await chat.updateComplete;
    const drafts = record(chat, 'copilot-draft');
    // A page that binds the draft both ways must not start a loop.
    chat.addEventListener('copilot-draft', ({ detail }) => Object.assign(chat, { draft: detail.draft }));
    await type(chat, 'Hi');
    chat.draft = { ...chat.draft, text: 'Hi there' };
    await press(chat, 'Send');
    await until(() => part(chat, 'assistant-message'));
    expect(drafts.map(({ draft }) => draft.text)).to.deep.equal(['H', 'Hi', 'Hi there', '']);
  });

  it('shows generated suggestions after a reply, and no notice if there are none', async () => {
    const answers = [() => ['Tell me more'], () => Promise.reject(new Error('Offline'))];
    const { chat, agent } = mountChat(() => 'Hello', { suggestions: () => answers.shift()!() });
    const errors = record(chat, 'copilot-error');
    await chat.send('Hi');
    await press(chat, 'Tell me more');
    await until(() => errors.length);
    await chat.updateComplete;
    expect(saidIn(agent.requests[1]).at(-1)).to.equal('Tell me more');
    expect([errors[0].code, texts(chat, 'suggestion'), texts(chat, 'notice')]).to.deep.equal([
      'suggestions-failed',
      [],
      [],
    ]);
  });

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

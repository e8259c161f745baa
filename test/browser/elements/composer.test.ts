import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import type { CopilotChat } from '../../../src/index.js';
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
  type,
  until,
} from './harness.js';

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

describe('attachments', () => {
  const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
  const pdf = (name = 'a.pdf') => new File([bytes], name, { type: 'application/pdf' });

  function give(chat: CopilotChat, way: 'drop' | 'paste' | 'change', ...files: File[]) {
    const data = new DataTransfer();
    for (const file of files) data.items.add(file);
    const target =
      way === 'change'
        ? Object.assign(all(chat, '[type=file]')[0], { files: data.files })
        : part(chat, 'input');
    // Firefox drops the data that is given to the constructors of these events.
    const event = Object.assign(new Event(way, { bubbles: true, cancelable: true }), {
      dataTransfer: data,
      clipboardData: data,
    });
    return target.dispatchEvent(event);
  }

  for (const way of ['change', 'paste', 'drop'] as const) {
    it(`sends a file’s bytes unchanged after a ${way}, even if Send comes at once`, async () => {
      const { chat, agent } = mountChat(['Got it'], { allowAttachments: '' });
      await type(chat, 'Read this');
      give(chat, way, pdf());
      part(chat, 'send-button').click();
      await until(() => textOf(all(chat, '.user [part=attachment]')[0]) === 'a.pdf');
      const source = {
        type: 'data',
        mimeType: 'application/pdf',
        value: btoa(String.fromCharCode(...bytes)),
      };
      await until(() => agent.requests.length);
      expect(saidIn(agent.requests[0])).to.deep.equal([
        [
          { type: 'text', text: 'Read this' },
          { type: 'document', source, metadata: { filename: 'a.pdf' } },
        ],
      ]);
    });
  }

  it('previews an image, and removes a file', async () => {
    const canvas = new OffscreenCanvas(4, 4);
    canvas.getContext('2d');
    const image = new File([await canvas.convertToBlob()], 'dot.png', { type: 'image/png' });
    const { chat, agent } = mountChat(['Nice'], { allowAttachments: true });
    give(chat, 'drop', pdf(), image);
    await until(() => all(chat, '.composer canvas').length);
    await press(chat, 'Remove a.pdf');
    await press(chat, 'Send');
    await until(() => all(chat, '.user canvas').length && agent.requests.length);
    expect(saidIn(agent.requests[0])![0].map(({ type }: any) => type)).to.deep.equal(['image']);
  });

  it('refuses a wrong type and a file past the limit by name, and keeps the rest', async () => {
    const { chat } = mountChat([], { allowAttachments: 'image/*, .PDF' });
    const errors = record(chat, 'copilot-error');
    await type(chat, 'Draft');
    give(
      chat,
      'drop',
      new File(['x'], 'run.exe'),
      new File([new Uint8Array(20 * 2 ** 20 + 1)], 'huge.pdf'),
      pdf(),
    );
    await until(() => texts(chat, 'attachment').join() === 'a.pdf');
    expect(errors.map(({ code }) => code)).to.deep.equal(['attachment-refused', 'attachment-refused']);
    expect(textOf(part(chat, 'notice'))).to.match(/run\.exe is not an accepted.*huge\.pdf is larger/);
    expect(part(chat, 'input').value).to.equal('Draft');
    await press(chat, 'Dismiss');
    await until(() => !part(chat, 'notice'));
  });

  it('leaves files to the page while they are not allowed', async () => {
    const { chat } = mountChat([], { allowAttachments: false });
    expect([give(chat, 'drop', pdf()), buttons(chat, 'Attach files').length]).to.deep.equal([true, 0]);
  });
});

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
      await press(chat, 'Copy message');
      await until(() => textOf(part(chat, 'notice')).includes('copying'));
    } finally {
      delete (navigator.clipboard as any).writeText;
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

  it('regenerates the latest reply only', async () => {
    const { chat, agent } = mountChat(['Again'], { messages: history(4) });
    await chat.updateComplete;
    expect(buttons(chat, 'Regenerate')).to.have.length(1);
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

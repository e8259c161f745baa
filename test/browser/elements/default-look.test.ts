import { expect } from 'chai';
import type { CopilotChat } from '../../../src/index.js';
import { buttons, mountChat, nextFrame, part, stage, until } from './harness.js';

const box = (chat: CopilotChat, name: string): DOMRect => part(chat, name).getBoundingClientRect();
const offered = (chat: CopilotChat) => ['Stop', 'Send'].filter((name) => buttons(chat, name).length);

function addStyle(css: string) {
  stage.append(Object.assign(document.createElement('style'), { textContent: css }));
}

async function withDraft(chat: CopilotChat, text: string) {
  chat.draft = { text };
  await chat.updateComplete;
  return offered(chat);
}

describe('the default look', () => {
  it('keeps the greeting by the composer, which moves to the bottom with the first message', async () => {
    const { chat } = mountChat(['Hello']);
    chat.style.height = '900px';
    expect(box(chat, 'composer').top - box(chat, 'empty').bottom).to.be.within(0, 40);
    await chat.send('Hi');
    await chat.updateComplete;
    expect(box(chat, 'panel').bottom - box(chat, 'composer').bottom).to.be.within(0, 20);
  });

  it('scrolls a tall greeting, and keeps the composer in view', async () => {
    const { chat } = mountChat();
    chat.innerHTML = '<div slot="empty" style="height: 2000px"></div>';
    await nextFrame();
    expect(box(chat, 'empty').top).to.be.at.least(box(chat, 'panel').top);
    expect(box(chat, 'composer').bottom).to.be.at.most(box(chat, 'panel').bottom);
  });

  it('gives a header room, and none to a chat without one', () => {
    const { chat } = mountChat();
    expect(box(chat, 'header').height).to.equal(0);
    chat.innerHTML = '<b slot="header">Title</b>';
    expect(box(chat, 'header').height).to.be.above(40);
  });

  it('leaves the controls of a header on one line, and as the page styled them', () => {
    const { chat } = mountChat();
    chat.innerHTML = '<b slot="header">Title</b><button slot="header">Help</button>';
    const twin = stage.appendChild(chat.lastElementChild!.cloneNode(true) as HTMLElement);
    const [title, button] = Array.from(chat.children, (child) => child.getBoundingClientRect());
    expect(button.left).to.be.closeTo(title.right, 1);
    expect(button.height).to.be.closeTo(twin.getBoundingClientRect().height, 4);
  });

  it('lets the page keep the composer at the bottom, under a centred greeting', () => {
    addStyle(`copilot-chat::part(composer-area) { flex-grow: 0 }
      copilot-chat::part(empty) { align-content: center }`);
    const { chat } = mountChat();
    chat.innerHTML = '<div slot="empty">Hello</div>';
    const middle = ({ top, bottom }: DOMRect) => (top + bottom) / 2;
    expect(box(chat, 'panel').bottom - box(chat, 'composer').bottom).to.be.within(0, 20);
    const greeting = chat.firstElementChild!.getBoundingClientRect();
    expect(middle(greeting)).to.be.closeTo(middle(box(chat, 'transcript')), 1);
  });

  it('lets the page keep Send beside Stop', async () => {
    addStyle('copilot-chat::part(send-button) { display: grid }');
    const { chat, agent } = mountChat([[{ pause: true }]]);
    void chat.send('Hi');
    await agent.paused();
    expect(await withDraft(chat, '')).to.eql(['Stop', 'Send']);
  });

  it('lets the page join the lines of a paragraph', async () => {
    const { chat } = mountChat([], { messages: [{ id: 'a', role: 'assistant', content: 'One\nTwo' }] });
    await chat.updateComplete;
    const twoLines = box(chat, 'assistant-message').height;
    addStyle('copilot-chat::part(assistant-message) { white-space: normal }');
    expect(box(chat, 'assistant-message').height).to.be.closeTo(twoLines / 2, 1);
  });

  it("gives a user's message the direction of its language, not of its first word", async () => {
    const { chat } = mountChat([], { messages: [{ id: 'u', role: 'user', content: 'iPhone הוא טלפון' }] });
    await chat.updateComplete;
    expect(getComputedStyle(part(chat, 'user-message')).direction).to.equal('rtl');
  });

  it("keeps a call's preview beside its name in a right-to-left chat", async () => {
    const { chat } = mountChat([[{ tool: 'weather', args: { city: 'Oslo' }, result: 'Cold' }]], {
      dir: 'rtl',
    });
    await chat.send('Hi');
    await chat.updateComplete;
    const preview = new Range();
    preview.selectNodeContents(part(chat, 'card').querySelector('.preview'));
    const name = part(chat, 'card').querySelector('.name').getBoundingClientRect();
    expect(name.left - preview.getBoundingClientRect().right).to.be.within(0, 16);
  });

  it('puts Retry below a long error, and beside a short one', async () => {
    const { chat } = mountChat([[{ error: 'It broke. '.repeat(30) }], [{ error: 'Down' }]]);
    const isBelow = async () => {
      await chat.send('Hi');
      await chat.updateComplete;
      const text = part(chat, 'notice').querySelector('p').getBoundingClientRect();
      return buttons(chat, 'Retry')[0]!.getBoundingClientRect().top >= text.bottom;
    };
    expect([await isBelow(), await isBelow()]).to.eql([true, false]);
  });

  it('offers either Stop or Send while a question waits', async () => {
    const { chat } = mountChat([[{ interrupt: { message: 'Sure?' } }]]);
    await chat.send('Hi');
    expect(await withDraft(chat, '')).to.eql(['Stop']);
    expect(await withDraft(chat, 'Rather not')).to.eql(['Send']);
  });

  it('offers Send during a run only for a message to queue, and a double click does not stop the run', async () => {
    const { chat, agent } = mountChat([[{ pause: true }]]);
    void chat.send('Hi');
    await agent.paused();
    expect(await withDraft(chat, 'More')).to.eql(['Stop', 'Send']);
    expect(await withDraft(chat, '')).to.eql(['Stop']);
    part(chat, 'stop-button').dispatchEvent(new MouseEvent('click', { detail: 2 }));
    await chat.updateComplete;
    expect(chat.status).to.equal('running');
    part(chat, 'stop-button').click();
    await until(() => chat.status === 'idle');
  });
});

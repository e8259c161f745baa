import { expect } from 'chai';
import type { CopilotChat } from '../../../src/index.js';
import { all, finishedCall, history, mountChat, nextFrame, part, texts, until } from './harness.js';

const LENGTH = 3000;

const messagesShown = (chat: CopilotChat): string[] =>
  all(chat, '[part$=-message]').map((node) => node.textContent);

/** Resolves as soon as the first turns are on the page, before any slice has followed. */
function firstPaint(chat: CopilotChat): Promise<void> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!part(chat, 'assistant-message')) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(chat.shadowRoot!, { childList: true, subtree: true });
  });
}

async function openLongThread(messages: any[] = history(LENGTH), script: string[] = []) {
  const { chat } = mountChat(script);
  await chat.updateComplete;
  chat.messages = messages;
  await firstPaint(chat);
  return chat;
}

/** Holds the slices back, until the returned function is called. */
function holdSlices(): () => void {
  const original = Object.getOwnPropertyDescriptor(window, 'scheduler');
  const { promise, resolve } = Promise.withResolvers<void>();
  Object.defineProperty(window, 'scheduler', { configurable: true, value: { postTask: () => promise } });
  // The slice that is due already must be the last.
  const { now } = performance;
  let skipped = 0;
  performance.now = () => now.call(performance) + (skipped += 50);
  return () => {
    Reflect.deleteProperty(performance, 'now');
    Reflect.deleteProperty(window, 'scheduler');
    if (original) Object.defineProperty(window, 'scheduler', original);
    resolve();
  };
}

describe('opening a long thread', () => {
  it('draws the newest turns first, and all of them in order by updateComplete', async () => {
    const chat = await openLongThread();
    const first = messagesShown(chat);
    expect(first.length).to.be.within(10, 100);
    expect(first.at(-1)).to.equal(`Message ${LENGTH - 1}`);

    await chat.updateComplete;
    expect(messagesShown(chat)).to.deep.equal(history(LENGTH).map(({ content }) => content));
  });

  it('validates only the newest cards before it paints', async () => {
    const { chat } = mountChat();
    let validations = 0;
    const validate = (value: unknown) => ({ value, count: validations++ });
    const parameters = { '~standard': { version: 1, vendor: 'test', validate } } as any;
    chat.registerRenderTool({ name: 'card', parameters, render: () => 'Card' });
    await chat.updateComplete;
    chat.messages = history(1000).flatMap((message, index) =>
      index % 2 ? [message, ...finishedCall(`c${index}`, 'card')] : [message],
    );
    await firstPaint(chat);
    expect(validations).to.be.below(50);
    await chat.updateComplete;
    expect(validations).to.equal(500);
  });

  it("keeps the page's cards in reading order among the chat's children", async () => {
    const { chat } = mountChat();
    const footer = Object.assign(document.createElement('p'), { slot: 'footer' });
    chat.append(footer);
    chat.registerRenderTool({ name: '*', render: () => 'Card' });
    await chat.updateComplete;
    const ids = (index: number): string[] => (index % 2 ? [`a${index}`, `b${index}`] : []);
    const messages = history(200);
    chat.messages = messages.flatMap((message, index) => [
      message,
      ...ids(index).flatMap((id) => finishedCall(id, 'card')),
    ]);
    await chat.updateComplete;
    const hosts = [...chat.querySelectorAll<HTMLElement>('[data-tool-call-id]')];
    expect(hosts.map(({ dataset }) => dataset.toolCallId)).to.deep.equal(messages.flatMap((_, i) => ids(i)));
    expect(chat.firstElementChild).to.equal(footer);
  });

  it('draws where the reader scrolls to, and keeps that place while the rest follows', async () => {
    const chat = await openLongThread();
    const release = holdSlices();
    const area = part(chat, 'transcript');
    const inMiddle = () => {
      const { top, bottom } = area.getBoundingClientRect();
      return all(chat, '[part=user-message]').find((node) => {
        const box = node.getBoundingClientRect();
        return box.top > top && box.bottom < bottom;
      });
    };
    let message: Element;
    let top: number;
    try {
      await until(() => area.scrollTop > 0);
      await nextFrame();
      area.scrollTop = area.scrollHeight / 2;
      await until(inMiddle);
      for (let frame = 0; frame < 3; frame++) await nextFrame();
      message = inMiddle();
      top = message.getBoundingClientRect().top;
      expect(messagesShown(chat).length).to.be.below(LENGTH / 2);
    } finally {
      release();
    }
    await chat.updateComplete;
    await nextFrame();
    expect(message.getBoundingClientRect().top).to.be.closeTo(top, 1);
  });

  it('stays at the end, and takes a message meanwhile', async () => {
    const chat = await openLongThread(history(LENGTH), ['An answer']);
    await chat.send('A question');
    await chat.updateComplete;
    expect(messagesShown(chat).slice(-3)).to.deep.equal([`Message ${LENGTH - 1}`, 'A question', 'An answer']);
    expect(messagesShown(chat)).to.have.length(LENGTH + 2);
    const area = part(chat, 'transcript');
    await until(() => area.scrollHeight - area.scrollTop - area.clientHeight <= 4);
  });

  it('leaves nothing of a thread that is left half drawn', async () => {
    const chat = await openLongThread();
    chat.newThread();
    chat.messages = history(2, (index) => `Other ${index}`);
    await chat.updateComplete;
    expect(messagesShown(chat)).to.deep.equal(['Other 0', 'Other 1']);
  });

  it('keeps the nodes of a card whose turn grows at its start, far from the viewport', async () => {
    const messages = [...finishedCall('kept', 'card'), ...history(400)];
    const { chat } = mountChat([], { messages });
    chat.registerRenderTool({ name: 'card', render: () => 'Card' });
    await chat.updateComplete;
    const card = chat.querySelector('[data-tool-call-id=kept]');
    const older = history(200, (index) => `Older ${index}`).map((each) => ({
      ...each,
      id: `old-${each.id}`,
    }));
    chat.messages = [...older, ...messages];
    await chat.updateComplete;
    expect(card?.isConnected).to.equal(true);
    expect(texts(chat, 'user-message')).to.have.length(300);
  });
});

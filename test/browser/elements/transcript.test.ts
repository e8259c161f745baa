import { expect } from 'chai';
import { html } from 'lit';
import type { CopilotChat } from '../../../src/index.js';
import {
  all,
  buttons,
  finishedCall,
  history,
  mountChat,
  nextFrame,
  part,
  press,
  textOf,
  texts,
  until,
} from './harness.js';

const pause = { pause: true } as const;

describe('the transcript', () => {
  it('folds reasoning, and shows everything in the order in which it came', async () => {
    const { chat, agent } = mountChat([
      [{ reasoning: ['**Hm**', pause] }, 'A', { tool: 'x', result: 'ok' }, 'B'],
    ]);
    const sent = chat.send('Hi');
    await until(() => /Thinking…\s*Hm/.test(textOf(part(chat, 'reasoning'))));
    agent.resume();
    await sent;
    await chat.updateComplete;
    expect(part(chat, 'reasoning').open).to.equal(false);
    expect(textOf(part(chat, 'reasoning'))).to.include('Reasoning');
    const order = all(chat, '.rows [part]:not([part=actions])').map((node) => node.getAttribute('part'));
    expect(order).to.deep.equal([
      'user-message',
      'reasoning',
      'assistant-message',
      'card',
      'assistant-message',
    ]);
  });

  it('closes syntax that a reply left open, and keeps finished blocks', async () => {
    const { chat, agent } = mountChat([[{ text: ['First\n\nSecond', pause, ' **open'] }]]);
    const sent = chat.send('Hi');
    const first = await until(() => all(chat, '.markdown p')[1] && all(chat, '.markdown p')[0]);
    agent.resume();
    await sent;
    await chat.updateComplete;
    expect(first.isConnected).to.equal(true);
    expect(all(chat, '.markdown p').map(textOf)).to.deep.equal(['First', 'Second **open']);
  });

  it('stays in order through insertions, removals and reversal', async () => {
    const { chat } = mountChat();
    const messages = history(260);
    const lists = [
      messages.slice(100, 160),
      messages,
      messages.filter((_, i) => i % 7),
      messages.toReversed(),
      messages.slice(5, 9),
      [],
    ];
    for (const list of lists) {
      chat.messages = list;
      await chat.updateComplete;
      expect(all(chat, 'article').map(textOf)).to.deep.equal(list.map(({ content }) => content));
    }
    expect(all(chat, '.rows *')).to.have.length(0);
  });
});

describe('a long thread', () => {
  it('has every message in the page, and buttons only near the reader', async () => {
    const { chat } = mountChat([], { messages: history(2000) });
    await chat.updateComplete;
    await nextFrame();
    expect(all(chat, 'article')).to.have.length(2000);
    expect(all(chat, '[part=actions]').length).to.be.at.most(150);
    expect(all(chat, '.rows *').length).to.be.below(2000 * 4);
    part(chat, 'transcript').scrollTop = 0;
    await until(() => part(chat, 'user-message').parentElement.querySelector('button'));
  });

  it('draws no old card or row for 5,000 deltas, and paints them in batches', async () => {
    const calls = Array.from({ length: 50 }, (_, i) => finishedCall(`c${i}`, 'old', {}, 'x'.repeat(100_000)));
    const args = ['{"text":"', ...Array<string>(2500).fill('ab'), '"}'];
    const { chat } = mountChat(
      [[{ tool: 'live', args, result: 'ok' }, { text: Array<string>(2500).fill('word ') }]],
      { messages: [...calls.flat(), ...history(400)] },
    );
    const renders = { old: 0, live: 0 };
    for (const name of ['old', 'live'] as const)
      chat.registerRenderTool({ name, render: () => void renders[name]++ });
    await chat.updateComplete;
    let mutations = 0;
    const observer = new MutationObserver((records) => (mutations += records.length));
    for (const row of all(chat, 'article'))
      observer.observe(row, { subtree: true, childList: true, characterData: true, attributes: true });
    await chat.send('Go');
    await chat.updateComplete;
    expect(texts(chat, 'assistant-message').at(-1)).to.have.length(2500 * 5 - 1);
    expect([renders.old, mutations]).to.deep.equal([50, 0]);
    expect(renders.live).to.be.within(1, 1250);
  });

  it('leaves no node behind after 200 switches of thread', async () => {
    const { chat } = mountChat();
    chat.registerRenderTool({ name: 'x', render: () => 'Card' });
    const count = () => all(chat, '*').length + chat.children.length;
    const counts = new Set<number>();
    for (let i = 0; i < 200; i++) {
      chat.threadId = `thread-${i % 2}`;
      if (i < 2) chat.messages = [...history(3), ...finishedCall('c', 'x')];
      await chat.updateComplete;
      counts.add(count());
    }
    expect(counts.size).to.equal(1);
  });
});

describe('scrolling', () => {
  const JUMP = 'Scroll to the latest message';
  const gap = (chat: CopilotChat) => {
    const { scrollHeight, scrollTop, clientHeight } = part(chat, 'transcript');
    return scrollHeight - scrollTop - clientHeight;
  };

  async function streaming() {
    const text = Array.from({ length: 9 }, (_, i) => [`Block ${i}\n\nmore\n\nmore\n\n`, pause]).flat();
    const messages = [...history(80, (i) => 'Line\n\n'.repeat(1 + (i % 5))), ...finishedCall('c', 'form')];
    const { chat, agent } = mountChat([[{ text }]], { messages });
    chat.registerRenderTool({ name: 'form', render: () => html`<input />` });
    void chat.send('Go');
    const settle = async () => {
      await agent.paused();
      await chat.updateComplete;
      await nextFrame();
    };
    await settle();
    await until(() => gap(chat) < 2);
    return { chat, area: part(chat, 'transcript'), more: () => (agent.resume(), settle()) };
  }

  it('follows the stream, and a card that grows', async () => {
    const { chat, more } = await streaming();
    await more();
    expect(gap(chat)).to.be.below(2);
    chat.querySelector('input')!.style.height = '400px';
    await nextFrame();
    expect(gap(chat)).to.be.below(2);
    expect(buttons(chat, JUMP)).to.have.length(0);
  });

  const touch = (type: string, clientY: number) => Object.assign(new Event(type), { touches: [{ clientY }] });
  const gestures: Record<string, (area: HTMLElement) => unknown> = {
    'the wheel': (area) => area.dispatchEvent(new WheelEvent('wheel', { deltaY: -1 })),
    'a finger': (area) =>
      [touch('touchstart', 10), touch('touchmove', 30)].map((event) => area.dispatchEvent(event)),
    'a key': (area) => area.dispatchEvent(new KeyboardEvent('keydown', { key: 'PageUp' })),
    'the scrollbar': (area) => (area.scrollTop -= 30),
  };
  for (const [name, gesture] of Object.entries(gestures)) {
    it(`stops for ${name}, and a button leads back`, async () => {
      const { chat, area, more } = await streaming();
      gesture(area);
      const top = () => chat.querySelector('input')!.getBoundingClientRect().top;
      const before = top();
      await more();
      expect(top()).to.be.closeTo(before, 1);
      await press(chat, JUMP);
      await more();
      expect([gap(chat) < 2, buttons(chat, JUMP).length]).to.deep.equal([true, 0]);
    });
  }

  it('keeps a form through a trip to the top, and follows again from the end', async () => {
    const { chat, area, more } = await streaming();
    chat.querySelector('input')!.value = 'Half';
    area.scrollTop = 0;
    await more();
    expect(area.scrollTop).to.equal(0);
    await until(async () => {
      area.scrollTop = area.scrollHeight;
      await nextFrame();
      return !buttons(chat, JUMP).length;
    });
    await more();
    expect([gap(chat) < 2, chat.querySelector('input')!.value]).to.deep.equal([true, 'Half']);
  });

  it('keeps the reader’s place when the chat is moved', async () => {
    const { chat, area } = await streaming();
    const top = (area.scrollTop -= 200);
    await nextFrame();
    chat.parentElement!.append(chat);
    await nextFrame();
    expect(area.scrollTop).to.be.closeTo(top, 1);
  });
});

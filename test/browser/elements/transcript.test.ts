import { expect } from 'chai';
import { all, finishedCall, history, mountChat, nextFrame, part, textOf, texts, until } from './harness.js';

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
    const order = all(chat, '.rows [part]:not([part=actions], [part$=turn])').map((node) =>
      node.getAttribute('part'),
    );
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

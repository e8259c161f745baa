import { expect } from 'chai';
import { mountChat } from './native-chat-support.js';
import { settle, until } from './support.js';

const history = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    id: `m${index}`,
    role: index % 2 ? 'assistant' : 'user',
    content: `Message ${index}`,
  }));

/**
 * Counts how often React has rendered the component that made a node. react-native-web gives a node new props
 * whenever that happens, and React keeps them on the node.
 */
function renderCounter(nodes: Element[]) {
  const propsOf = (node: Element) => node[Object.keys(node).find((key) => key.startsWith('__reactProps'))!];
  let seen = nodes.map(propsOf);
  return () => {
    const rendered = nodes.filter((node, index) => propsOf(node) !== seen[index]);
    seen = nodes.map(propsOf);
    return rendered;
  };
}

describe('the native chat: cost', () => {
  it('renders only the last block of its own turn for a delta, and no turn for a keystroke or equal props', async () => {
    const words = ['red', 'green', 'blue'].flatMap((word) => [{ pause: true }, ` ${word}`]);
    const props = () => ({ labels: { empty: 'Hello' }, theme: { radius: 4 }, onCopy() {} });
    const steps = [
      { tool: 'search', result: 'ok' },
      { text: ['First.\n\nSecond.\n\nThird zero', ...words, { pause: true }] },
    ];
    const chat = await mountChat([steps], { chat: props() });
    chat.host().setMessages(history(6));
    await chat.send('Hi');
    await chat.reads('zero');
    await settle();

    const [reply] = chat.all('article');
    const nodes = [...chat.screen.querySelectorAll('*')];
    const rendered = renderCounter(nodes);
    for (const word of ['red', 'green', 'blue']) {
      chat.agent.resume();
      await chat.reads(word);
      const changed = rendered();
      expect(changed.filter((node) => !reply.contains(node))).to.eql([]);
      expect(
        changed.filter((node) => node.matches('[dir]')).map((node) => node.textContent!.slice(0, 5)),
      ).to.eql(['Third']);
    }

    await chat.type('Message', 'Typing');
    chat.render(props());
    await settle();
    const changed = rendered();
    expect(changed).to.include(chat.field('Message'));
    expect(changed.filter((node) => node.closest('article'))).to.eql([]);
  });

  it('opens a long thread at its end, with few of its turns mounted, and offers the way back', async () => {
    const chat = await mountChat([]);
    chat.host().setMessages(history(2000));
    await chat.reads('Message 1999');
    await settle();
    const list = chat.all('[aria-label=Conversation]')[0];
    const isInView = (node: Element) => {
      const [box, frame] = [node, list].map((each) => each.getBoundingClientRect());
      return box.top >= frame.top && box.bottom <= frame.bottom;
    };
    expect(isInView(chat.all('article')[0])).to.equal(true);

    list.scrollTop = 100;
    await until(() => chat.control('Scroll to the latest message'));
    await chat.reads('Message 1950');
    expect(chat.all('article').length).to.be.below(200);
    await chat.press('Scroll to the latest message');
    await until(() => list.scrollTop === 0 && !chat.control('Scroll to the latest message'));
  });
});

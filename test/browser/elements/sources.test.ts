import { expect } from 'chai';
import { all, mountChat, part, texts, until } from './harness.js';

const source = (id: string, content: object) => ({ activity: 'copilot-chat.source', id, content });

describe("a reply's sources", () => {
  it('are listed below its text and above its buttons, also when they came first', async () => {
    const { chat } = mountChat([
      [
        source('a', { title: 'Guide', url: 'https://www.guide.example/a' }),
        'See these.',
        source('b', { url: 'https://museum.example/b' }),
      ],
    ]);
    await chat.send('Hi');
    await until(() => all(chat, '[part=source]').length === 2 && all(chat, '[part=actions]').length === 2);
    expect(texts(chat, 'source')).to.eql(['1 Guide guide.example', '2 museum.example']);
    const { href, rel } = part(chat, 'source');
    expect([href, rel]).to.eql(['https://www.guide.example/a', 'noopener noreferrer']);
    const order = all(chat, '.assistant :is([part=assistant-message], [part=sources], [part=actions])');
    expect(order.map((node) => node.part.value)).to.eql(['assistant-message', 'sources', 'actions']);
  });

  it('stay text, and are links only if a link in a reply could be', async () => {
    const { chat } = mountChat([['See', source('a', { title: '<b>Run</b>', url: 'javascript:alert(1)' })]]);
    await chat.send('Hi');
    const list = await until(() => part(chat, 'sources'));
    expect(texts(chat, 'source')).to.eql(['1 <b>Run</b>']);
    expect(list.querySelectorAll('a, b')).to.have.length(0);
  });

  it('come back with the history, and belong to one version of the reply', async () => {
    const { chat } = mountChat([['See', source('a', { title: 'Guide' })], 'No sources']);
    await chat.send('Hi');
    const { chat: restored } = mountChat([], { messages: chat.messages });
    await until(() => part(restored, 'source'));
    await chat.regenerate();
    await until(() => !part(chat, 'sources'));
  });
});

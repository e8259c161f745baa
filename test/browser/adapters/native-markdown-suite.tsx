import { expect } from 'chai';
import { Text } from 'react-native';
import { useCodeRenderer, useLinkRenderer } from '../../../src/adapters/react-native/index.js';
import { SOURCE_ACTIVITY } from '../../../src/protocol/extensions.js';
import { mountChat } from './native-chat-support.js';
import { until } from './support.js';

const PIXEL = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';

async function reply(steps, options = {}) {
  const chat = await mountChat([steps], options);
  await chat.send('Hi');
  await until(() => chat.control('Regenerate'));
  return {
    ...chat,
    texts: (selector) => chat.all(selector).map((node) => node.innerText.replace(/\s+/g, ' ')),
  };
}

describe('the native chat: Markdown', () => {
  it('draws blocks with their roles, and HTML as text', async () => {
    const chat = await reply(
      '# Plan\n\n3. **one**\n4. `two`\n\n- [x] packed\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n> <b>raw</b> &copy; $x^2$[^n]\n\n[^n]: A note.',
    );
    expect(chat.texts('h1')).to.eql(['Plan']);
    expect(chat.texts('[role=listitem]')).to.eql(['3. one', '4. two', '☑\ufe0e packed', '[1] A note.']);
    expect(chat.texts('[role=row]')).to.eql(['a b', '1 2']);
    expect(chat.shows('<b>raw</b> © $x^2$[1]')).to.equal(true);
    const lefts = chat
      .all('[role=columnheader], [role=cell]')
      .map((cell) => cell.getBoundingClientRect().left);
    expect(lefts.slice(0, 2)).to.eql(lefts.slice(2));
  });

  it('opens only links that are safe and whole', async () => {
    const opened: string[] = [];
    const chat = await reply(
      '[web](https://example.com/a) [app](myapp://pay) [js](javascript:alert(1)) [near](/page)',
      {
        chat: { onOpenLink: (url) => opened.push(url) },
      },
    );
    expect(chat.texts('[role=link]')).to.eql(['web']);
    expect(chat.shows('web app js near')).to.equal(true);
    await chat.press('web');
    expect(opened).to.eql(['https://example.com/a']);
  });

  it('loads an image only from an allowed origin, or after a tap', async () => {
    const url = `${location.origin}/docs/screenshot.png`;
    const chat = await reply(`![far](${url})\n\n![inline](${PIXEL})`);
    const images = () => chat.all('[role=img]').map((image) => image.ariaLabel);
    expect(images()).to.eql(['inline']);
    chat.render({ mediaOrigins: location.origin });
    expect(images()).to.eql(['far', 'inline']);
    chat.render();
    await chat.press(`Load image from ${location.host}`);
    expect(images()).to.eql(['far', 'inline']);
  });

  it("shows the agent's sources, and links only web addresses", async () => {
    const source = (id, content) => ({ activity: SOURCE_ACTIVITY, id, content });
    const chat = await reply([
      'See these.',
      source('a', { title: 'Guide', url: 'https://example.com/g' }),
      source('b', { title: 'Trap', url: 'myapp://pay' }),
    ]);
    await chat.reads('Guide · example.com');
    await chat.reads('Trap');
    expect(chat.texts('[role=link]')).to.eql(['Guide']);
  });

  it('keeps long blocks whole, and gives renderers all of their code and their links', async () => {
    const lines = Array.from({ length: 600 }, (_, index) => `line number ${index}`);
    function useHooks() {
      useCodeRenderer({
        language: 'chart',
        render: ({ code }) => <Text>Chart of {code.split('\n').length}</Text>,
      });
      useLinkRenderer({
        schemes: ['source'],
        match: (href) => href.startsWith('source:'),
        render: ({ text }) => <Text>«{text}»</Text>,
      });
    }
    const code = lines.join('\n');
    const list = lines.map((line) => `1. ${line}`).join('\n');
    const text = `\`\`\`chart\n${code}\n\`\`\`\n\n\`\`\`txt\n${code}\n\`\`\`\n\n${list}\n\nSee [it](source:2).`;
    const chat = await reply([{ text: text.match(/[^]{1,500}/g) }], { useHooks });
    expect(chat.screen.innerText.match(/Chart of \d+/g)).to.eql(['Chart of 600']);
    expect(chat.shows(`txt\n${code}\n`)).to.equal(true);
    expect(chat.texts('[role=listitem]')).to.eql(lines.map((line, index) => `${index + 1}. ${line}`));
    expect(chat.shows('See «it».')).to.equal(true);
  });
});

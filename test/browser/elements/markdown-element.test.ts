import { expect } from 'chai';
import { html } from 'lit';
import type { CopilotMarkdown } from '../../../src/index.js';
import { all, finishedCall, mountChat, stage, until } from './harness.js';

async function mount(markup: string) {
  stage.innerHTML = markup;
  const element = stage.querySelector('copilot-markdown')!;
  await element.updateComplete;
  return { element, find: (selector: string) => element.shadowRoot!.querySelector<HTMLElement>(selector) };
}

async function set(element: CopilotMarkdown, properties: Partial<CopilotMarkdown>) {
  Object.assign(element, properties);
  await element.updateComplete;
}

describe('<copilot-markdown>', () => {
  it('draws its text by the rules of a reply', async () => {
    const { find } = await mount(
      '<copilot-markdown text="# **a** $x$ <i>b</i> [c](javascript:d)"></copilot-markdown>',
    );
    await until(() => find('h3 math'));
    expect(find('strong')!.textContent).to.equal('a');
    expect(find('i, a')).to.equal(null);
  });

  it('keeps its nodes while the text grows, and shows open syntax as written at the end', async () => {
    const { element, find } = await mount('<copilot-markdown streaming text="One **tw"></copilot-markdown>');
    const bold = find('strong')!;
    await set(element, { text: 'One **two** *thr' });
    expect(find('p')!.textContent).to.equal('One two thr');
    await set(element, { streaming: false });
    expect(find('p')!.textContent).to.equal('One two *thr');
    expect(find('strong') === bold).to.equal(true);
    await set(element, { text: undefined });
    expect(find('.markdown')!.textContent).to.equal('');
  });

  it('loads an image only from `media-origins`', async () => {
    const { element, find } = await mount('<copilot-markdown text="![a](/a.png)"></copilot-markdown>');
    expect(find('img')).to.equal(null);
    element.setAttribute('media-origins', 'self');
    await until(() => find('img'));
  });

  it('works in a card, and takes the theme and styles for its parts from the page', async () => {
    stage.innerHTML = `<style>
      copilot-chat { --copilot-accent: rgb(1, 2, 3) }
      copilot-markdown::part(link) { font-weight: 700 }
    </style>`;
    const { chat } = mountChat([], { messages: finishedCall('a', 'search', {}, '[a](/b)') });
    chat.registerRenderTool({
      name: 'search',
      render: ({ result }) => html`<copilot-markdown .text=${result}></copilot-markdown>`,
    });
    const link = await until(() => chat.querySelector('copilot-markdown')?.shadowRoot?.querySelector('a'));
    const { color, fontWeight } = getComputedStyle(link);
    expect([color, fontWeight]).to.deep.equal(['rgb(1, 2, 3)', '700']);
  });
});

describe('the `math` option of a chat', () => {
  it('turns typesetting off, in replies that are already drawn too', async () => {
    const { chat } = mountChat([], { messages: [{ id: 'a', role: 'assistant', content: 'Let $x$ be' }] });
    await until(() => all(chat, 'math').length);
    chat.setAttribute('math', 'off');
    await until(() => all(chat, '.markdown')[0].textContent === 'Let $x$ be');
  });
});

import { sendKeys, sendMouse, setViewport } from '@web/test-runner-commands';
import { expect } from 'chai';
import { focused, history, mountChat, part, record, stage, textOf, until } from './harness.js';

describe('layout and looks', () => {
  afterEach(() => setViewport({ width: 800, height: 600 }));

  it('closes a popup on Escape after a click on its title', async () => {
    const { chat } = mountChat([], { layout: 'popup', open: true });
    await chat.updateComplete;
    await Promise.all(chat.shadowRoot!.getAnimations().map(({ finished }) => finished));
    const { left, top } = part(chat, 'header').getBoundingClientRect();
    await sendMouse({ type: 'click', position: [Math.round(left + 30), Math.round(top + 20)] });
    await sendKeys({ press: 'Escape' });
    expect(chat.open).to.equal(false);
  });

  for (const layout of ['popup', 'sidebar'] as const) {
    it(`opens and closes a ${layout} by keyboard, and fits 320 pixels`, async () => {
      await setViewport({ width: 320, height: 560 });
      const { chat } = mountChat([], {
        layout,
        messages: history(2, () => `${'long'.repeat(60)}\n\n    ${'code '.repeat(60)}`),
      });
      const toggles = record(chat, 'copilot-toggle');
      chat.focus();
      await until(() => focused(chat));
      await sendKeys({ press: 'Enter' });
      await chat.updateComplete;
      expect(chat.hasAttribute('open') && focused(chat) === part(chat, 'input')).to.equal(true);
      const { left, right, top, bottom } = part(chat, 'panel').getBoundingClientRect();
      expect([left, right, top, bottom]).to.deep.equal([0, innerWidth, 0, innerHeight]);
      expect(part(chat, 'transcript').scrollWidth).to.be.at.most(innerWidth);
      await sendKeys({ press: 'Escape' });
      expect(!chat.hasAttribute('open') && focused(chat) === part(chat, 'launcher')).to.equal(true);
      expect(toggles).to.deep.equal([{ open: true }, { open: false }]);
    });
  }

  it('keeps an open panel above a phone’s keyboard', async () => {
    const { chat } = mountChat([], { layout: 'sidebar', open: true });
    await chat.updateComplete;
    Object.defineProperty(visualViewport, 'height', { value: 300, configurable: true });
    visualViewport!.dispatchEvent(new Event('resize'));
    delete (visualViewport as any).height;
    expect(part(chat, 'panel').getBoundingClientRect().bottom).to.equal(300);
  });

  it('fills a parent that has a height, and otherwise has one of its own', () => {
    stage.innerHTML =
      '<div style="height: 300px"><copilot-chat></copilot-chat></div><copilot-chat></copilot-chat>';
    const heights = [...stage.querySelectorAll('copilot-chat')].map(
      (chat) => part(chat, 'panel').offsetHeight,
    );
    expect(heights[0]).to.equal(300);
    expect(heights[1]).to.be.at.least(500);
  });

  it('shows its slots, and the empty one only while the thread is empty', async () => {
    const { chat } = mountChat(['Hello']);
    chat.innerHTML = '<b slot="header">H</b><b slot="empty">E</b><b slot="footer">F</b>';
    const shown = () =>
      [...chat.children]
        .filter((child) => child.checkVisibility())
        .map(textOf)
        .join('');
    expect(shown()).to.equal('HEF');
    await chat.send('Hi');
    await chat.updateComplete;
    expect(shown()).to.equal('HF');
  });

  it('follows color-scheme and tokens, and adds no style to the page', async () => {
    const { chat } = mountChat(['`code`']);
    await chat.send('Hi');
    const background = () => getComputedStyle(part(chat, 'panel')).backgroundColor;
    expect(background()).to.equal('rgb(255, 255, 255)');
    chat.style.colorScheme = 'dark';
    expect(background()).to.equal('rgb(23, 24, 28)');
    chat.style.setProperty('--copilot-background', 'rgb(1, 2, 3)');
    expect(background()).to.equal('rgb(1, 2, 3)');
    expect(document.styleSheets.length + document.adoptedStyleSheets.length).to.equal(0);
  });
});

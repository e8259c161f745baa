import { sendKeys, setViewport } from '@web/test-runner-commands';
import { expect } from 'chai';
import type { CopilotChat } from '../../../src/index.js';
import { buttons, focused, mountChat, nextFrame, part, press, stage, until } from './harness.js';

const PHONE = { width: 360, height: 600 };
const DESKTOP = { width: 800, height: 600 };

const isModal = (chat: CopilotChat) => part(chat, 'panel').getAttribute('aria-modal') === 'true';
const pageScrolls = () => getComputedStyle(document.documentElement).overflowY !== 'hidden';

function takesFocus(element: HTMLElement) {
  element.focus();
  return document.activeElement === element;
}

async function openPopup(parent?: Element) {
  const { chat } = mountChat([], { layout: 'popup' }, parent);
  await press(chat, 'Open chat');
  await chat.updateComplete;
  return chat;
}

describe('a popup that fills the window', () => {
  let link: HTMLElement;
  beforeEach(async () => {
    await setViewport(PHONE);
    stage.innerHTML = '<a href="#">Behind</a><p inert>Always inert</p>';
    link = stage.querySelector('a')!;
  });
  after(() => setViewport(DESKTOP));

  it('keeps the focus and the scrolling from the page, until it is closed', async () => {
    const chat = await openPopup();
    expect([isModal(chat), pageScrolls(), takesFocus(link)]).to.eql([true, false, false]);

    part(chat, 'send-button').focus();
    await sendKeys({ press: 'Tab' });
    expect(focused(chat) === buttons(chat, 'Close chat')[0]).to.equal(true);
    await sendKeys({ down: 'Shift' });
    await sendKeys({ press: 'Tab' });
    await sendKeys({ up: 'Shift' });
    expect(focused(chat) === part(chat, 'send-button')).to.equal(true);

    await press(chat, 'Close chat');
    expect([isModal(chat), pageScrolls(), takesFocus(link)]).to.eql([false, true, true]);
    expect(stage.querySelector('p')!.inert).to.equal(true);
  });

  it("takes Tab round through the page's own controls in the header and the footer", async () => {
    const chat = await openPopup();
    chat.innerHTML = `<span slot="header"><button>Help</button></span>
      <p slot="footer"><a href="#">Terms</a><button disabled>Rate</button></p>`;
    chat.querySelector('a')!.focus();
    await sendKeys({ press: 'Tab' });
    expect(document.activeElement!.textContent).to.equal('Help');
    await sendKeys({ down: 'Shift' });
    await sendKeys({ press: 'Tab' });
    await sendKeys({ up: 'Shift' });
    expect(document.activeElement!.textContent).to.equal('Terms');
  });

  it('is modal only while the window is narrow, and then takes the focus', async () => {
    const chat = await openPopup();
    await setViewport(DESKTOP);
    await until(() => !isModal(chat));
    expect([pageScrolls(), takesFocus(link)]).to.eql([true, true]);
    await setViewport(PHONE);
    await until(() => isModal(chat));
    expect(document.activeElement === chat).to.equal(true);
  });

  it('is not modal if the page keeps it narrower than the window', async () => {
    const css = 'copilot-chat::part(panel) { max-width: calc(100% - 1px) }';
    stage.append(Object.assign(document.createElement('style'), { textContent: css }));
    const chat = await openPopup();
    await nextFrame();
    expect([isModal(chat), pageScrolls(), takesFocus(link)]).to.eql([false, true, true]);
  });

  it('gives the page back when it is removed', async () => {
    (await openPopup()).remove();
    expect([pageScrolls(), takesFocus(link)]).to.eql([true, true]);
  });

  it("stays usable in a slot of a page's component, whose own controls it covers", async () => {
    const shell = stage.appendChild(document.createElement('div'));
    shell.attachShadow({ mode: 'open' }).innerHTML = '<button>Menu</button><div><slot></slot></div>';
    const chat = await openPopup(shell);
    expect(shell.shadowRoot!.querySelector('button')!.inert).to.equal(true);
    expect(focused(chat) === part(chat, 'input')).to.equal(true);
  });

  it('gives way to a second one, and is modal again after it', async () => {
    const first = await openPopup();
    const { chat: second } = mountChat([], { layout: 'sidebar', open: true });
    await until(() => isModal(second));
    expect([first.inert, second.inert]).to.eql([true, false]);
    second.open = false;
    await nextFrame();
    expect([isModal(first), first.inert]).to.eql([true, false]);
  });
});

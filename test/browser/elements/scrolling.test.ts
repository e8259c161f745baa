import { expect } from 'chai';
import { html } from 'lit';
import type { CopilotChat } from '../../../src/index.js';
import { buttons, finishedCall, history, mountChat, nextFrame, part, press, until } from './harness.js';

const pause = { pause: true } as const;

describe('scrolling', () => {
  const JUMP = 'Scroll to the latest message';
  const gap = (chat: CopilotChat) => {
    const { scrollHeight, scrollTop, clientHeight } = part(chat, 'transcript');
    return scrollHeight - scrollTop - clientHeight;
  };

  describe('what a person unfolds', () => {
    const long = Array.from({ length: 40 }, (_, index) => `Thought ${index}`).join('\n\n');

    async function expectToStay(chat: CopilotChat, heading: HTMLElement) {
      await nextFrame();
      await until(() => gap(chat) < 2);
      const { top } = heading.getBoundingClientRect();
      heading.click();
      await until(() => buttons(chat, JUMP).length);
      expect(heading.getBoundingClientRect().top).to.be.closeTo(top, 1);
    }

    it('stays where they clicked, and the chat follows again once it is folded', async () => {
      const { chat } = mountChat([[{ reasoning: long }, 'Done.']], { messages: history(20) });
      await chat.send('Think');
      await chat.updateComplete;
      const heading = part(chat, 'reasoning').firstElementChild;
      await expectToStay(chat, heading);
      heading.click();
      await nextFrame();
      chat.style.height = '300px';
      await nextFrame();
      await until(() => gap(chat) < 2);
    });

    it("stays in a page's own card too", async () => {
      const { chat } = mountChat([], { messages: [...history(20), ...finishedCall('c', 'notes')] });
      const render = () =>
        html`<details>
          <summary>Notes</summary>
          <pre>${long}</pre>
        </details>`;
      chat.registerRenderTool({ name: 'notes', render });
      await expectToStay(chat, await until(() => chat.querySelector('summary')));
    });
  });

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

// All the cards of a chat share one portal. Each must still behave as if it had a portal of its own.
import { expect } from 'chai';
import { useLayoutEffect, useRef, useState } from 'react';
import { CopilotChat, CopilotKitProvider, useRenderTool } from '../../../src/adapters/react/index.js';
import { ScriptedAgent } from '../../../src/testing/index.js';
import { rootIn } from './react-root.js';
import { $, afterTest, settle, until } from './support.js';

const look = { tool: 'look', result: 'ok' };

async function start(render, props = {}) {
  function Page() {
    useRenderTool({ name: 'look', render });
    return <CopilotChat {...props} />;
  }
  const agent = new ScriptedAgent(({ messages }) => Array(Number(messages.at(-1).content)).fill(look));
  await rootIn()(
    <CopilotKitProvider agent={agent}>
      <Page />
    </CopilotKitProvider>,
  );
  const chat = document.querySelector('copilot-chat');
  const count = () => document.querySelectorAll('.card').length;
  async function addCards(added: number) {
    const total = count() + added;
    await chat.send(String(added));
    await until(() => count() === total);
  }
  return { chat, addCards };
}

export function reactCardsSuite() {
  describe("React's cards", () => {
    it('add only a few listeners each', async () => {
      const { addCards } = await start(() => <p className="card" />);
      await addCards(1);
      const { addEventListener } = EventTarget.prototype;
      afterTest(() => (EventTarget.prototype.addEventListener = addEventListener));
      let added = 0;
      EventTarget.prototype.addEventListener = function (...args) {
        if (this.getRootNode?.() === document) added++;
        addEventListener.apply(this, args);
      };
      await addCards(10);
      expect(added).to.be.within(1, 10 * 5);
    });

    it("are in their call's host before their effects run", async () => {
      const places = [];
      function Card({ toolCallId }) {
        const element = useRef(null);
        useLayoutEffect(() => {
          places.push(element.current.closest('copilot-chat > div')?.dataset.toolCallId === toolCallId);
        }, []);
        return <p className="card" ref={element} />;
      }
      const { addCards } = await start(Card);
      await addCards(3);
      expect([...new Set(places)]).to.eql([true]);
    });

    it("are their host's own children, through reordering, emptying and removal", async () => {
      let setItems;
      function Card() {
        const [items, set] = useState(['a', 'b']);
        setItems = set;
        return items.map((item) => (
          <p key={item} className={item === 'a' ? 'card' : ''}>
            {item}
          </p>
        ));
      }
      const { chat, addCards } = await start(Card);
      await addCards(1);
      const host = $('[data-tool-call-id]');
      const first = host.firstChild;
      for (const items of [['c', 'b', 'a'], ['a', 'd'], [], ['e']]) {
        setItems(items);
        await until(() => [...host.children].map(({ textContent }) => textContent).join() === items.join());
        expect(host.contains(first)).to.equal(items.includes('a'));
        // The chat leaves no gap for an empty host.
        expect(host.matches(':empty')).to.equal(!items.length);
      }
      chat.newThread();
      await until(() => !host.hasChildNodes());
    });

    it('hear each event once, and pass it up the tree', async () => {
      const heard = [];
      const listeners = (who) => ({
        onClickCapture: () => heard.push(`${who} capture`),
        onClick: () => heard.push(`${who} click`),
        onKeyDown: () => heard.push(`${who} key`),
      });
      const { addCards } = await start(
        () => <p className="card" {...listeners('card')} />,
        listeners('chat'),
      );
      await addCards(2);
      $('.card').click();
      $('.card').dispatchEvent(new KeyboardEvent('keydown', { bubbles: true }));
      expect(heard).to.eql([
        'chat capture',
        'card capture',
        'card click',
        'chat click',
        'card key',
        'chat key',
      ]);
    });

    it('can keep Escape from closing a popup', async () => {
      let keeps = true;
      const Card = () => <p className="card" onKeyDown={(event) => keeps && event.preventDefault()} />;
      const { chat, addCards } = await start(Card, { layout: 'popup', open: true });
      await addCards(1);
      await chat.updateComplete;
      const escape = { key: 'Escape', bubbles: true, cancelable: true };
      $('.card').dispatchEvent(new KeyboardEvent('keydown', escape));
      await settle();
      expect(chat.open).to.equal(true);
      keeps = false;
      $('.card').dispatchEvent(new KeyboardEvent('keydown', escape));
      await until(() => !chat.open);
    });
  });
}

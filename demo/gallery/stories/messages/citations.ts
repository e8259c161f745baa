import type { CopilotChat, LinkProps } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

const reply = `You can return an order within 30 days. [1](source:returns)

The refund reaches your card about five days after we get the parcel. [2](source:refunds)`;

const articles = new Map([
  [
    'source:returns',
    {
      name: 'Returns',
      quote: 'Unused items can be returned for **30 days**.',
    },
  ],
  [
    'source:refunds',
    {
      name: 'Refunds',
      quote: 'Banks take *three to five* working days.',
    },
  ],
]);

function citation({ href }: LinkProps) {
  const { name, quote } = articles.get(href)!;
  return html`
    <button class="citation" popovertarget=${href}>${name}</button>
    <copilot-markdown
      popover
      id=${href}
      .text=${quote}
    ></copilot-markdown>
  `;
}

export default function setUp(chat: CopilotChat): void {
  chat.registerLinkRenderer({
    schemes: ['source'],
    match: (href) => articles.has(href),
    render: citation,
  });
  chat.agent = new ScriptedAgent([reply]);
}

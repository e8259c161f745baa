import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

export default function setUp(chat: CopilotChat): void {
  chat.registerRenderTool({
    name: '*',
    render: ({ name, status }) => html`
      <span class="chip">
        ${status === 'complete' ? '✓' : '…'} ${name}
      </span>
    `,
  });

  // A renderer with the tool's own name comes before the wildcard.
  chat.registerRenderTool({
    name: 'pickHotel',
    render: ({ result }) => html`
      <div class="card">
        <strong>${result ?? 'Choosing…'}</strong>
      </div>
    `,
  });

  chat.agent = new ScriptedAgent([
    [
      {
        tool: 'searchHotels',
        args: { city: 'Porto' },
        result: '41 hotels',
      },
      { tool: 'readReviews', args: { top: 5 }, result: '312 reviews' },
      { tool: 'pickHotel', result: 'Casa da Ribeira, €96 a night' },
      'It is quiet, and two minutes from the river.',
    ],
  ]);
}

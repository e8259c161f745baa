import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  chat.registerRenderTool({
    name: 'charge',
    parameters: z.object({ card: z.string() }),
    title: ({ card = '' }) => `Charge ${card}`,
    resultSchema: z.object({ euros: z.number(), receipt: z.string() }),
    render: (call) =>
      call.status === 'complete'
        ? html`
            <div class="card">
              <span class="figure">€${call.data.euros}</span>
              <small>${call.args.card} · ${call.data.receipt}</small>
            </div>
          `
        : html`
            <div class="card">${call.title}…</div>
          `,
  });

  chat.agent = new ScriptedAgent([
    [
      {
        tool: 'charge',
        args: { card: 'Visa 4242' },
        result: { euros: 40, receipt: 'R-1187' },
      },
      {
        tool: 'charge',
        args: { card: 'Visa 0002' },
        result: 'Error: Card declined',
      },
      'The first payment went through, and the second did not.',
    ],
  ]);
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

const buttons = (respond: (answer: string) => void) => html`
  <div class="row">
    <button class="primary" @click=${() => respond('Approved')}>
      Approve
    </button>
    <button @click=${() => respond('Declined')}>Decline</button>
  </div>
`;

export default function setUp(chat: CopilotChat): void {
  chat.registerHumanInTheLoop({
    name: 'confirmBooking',
    description: 'Ask the traveller before spending their money.',
    parameters: z.object({
      hotel: z.string(),
      nights: z.number(),
      euros: z.number(),
    }),
    // `respond` is there only while the question is open.
    render: ({ args, respond, result }) => html`
      <div class="card">
        <strong>${args.hotel}</strong>
        <span class="figure">€${args.euros}</span>
        <small>${args.nights} nights</small>
        ${
          respond
            ? buttons(respond)
            : html`
                <b>${result}</b>
              `
        }
      </div>
    `,
  });

  chat.agent = new ScriptedAgent([
    [
      'This needs your approval.',
      {
        tool: 'confirmBooking',
        args: { hotel: 'Casa da Ribeira', nights: 3, euros: 288 },
      },
    ],
    ({ messages }) =>
      messages.at(-1)?.content === 'Approved'
        ? 'Booked. Your reference is **PT-4821**.'
        : 'I have booked nothing.',
  ]);
}

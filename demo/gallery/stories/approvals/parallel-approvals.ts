import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

const buttons = (respond: (answer: string) => void) => html`
  <div class="row">
    <button class="primary" @click=${() => respond('Added')}>
      Add
    </button>
    <button @click=${() => respond('Skipped')}>Skip</button>
  </div>
`;

export default function setUp(chat: CopilotChat): void {
  chat.registerHumanInTheLoop({
    name: 'offerExtra',
    description: 'Offer the traveller a paid extra.',
    parameters: z.object({ extra: z.string(), euros: z.number() }),
    render: ({ args, respond, result }) => html`
      <div class="card">
        <strong>${args.extra}, €${args.euros}</strong>
        ${
          respond
            ? buttons(respond)
            : html`
                <small>${result}</small>
              `
        }
      </div>
    `,
  });

  chat.agent = new ScriptedAgent([
    [
      {
        tool: 'offerExtra',
        args: { extra: 'A checked bag', euros: 35 },
      },
      {
        tool: 'offerExtra',
        args: { extra: 'Lounge access', euros: 49 },
      },
    ],
    // Both are open at once, and one request follows the last answer.
    ({ messages }) =>
      `You added ${messages.filter(({ content }) => content === 'Added').length} of the 2 extras.`,
  ]);
}

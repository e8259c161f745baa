import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  // The value is a namespace. In an app, use the id of the signed-in
  // user.
  chat.setAttribute('persist', 'gallery');

  chat.registerHumanInTheLoop({
    name: 'holdSeat',
    description: 'Ask the traveller whether to hold a seat.',
    parameters: z.object({ seat: z.string() }),
    render: ({ args, respond, result }) => html`
      <div class="card">
        <strong>Seat ${args.seat}</strong>
        ${
          respond
            ? html`
                <button class="primary" @click=${() => respond('Held')}>
                  Hold it
                </button>
              `
            : result
        }
      </div>
    `,
  });

  chat.agent = new ScriptedAgent(({ messages }) =>
    messages.at(-1)?.role === 'tool'
      ? 'Seat 14A is yours until tomorrow.'
      : [
          'There is one left.',
          { tool: 'holdSeat', args: { seat: '14A' } },
        ],
  );
}

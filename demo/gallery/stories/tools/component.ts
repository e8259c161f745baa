import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  // The agent is offered this as a tool. It has no handler, and
  // `render` gets the arguments themselves.
  chat.registerComponent({
    name: 'showCosts',
    description: 'Show costs as a bar chart.',
    parameters: z.object({
      title: z.string(),
      bars: z.array(z.object({ label: z.string(), euros: z.number() })),
    }),
    render: ({ title, bars = [] }) => html`
      <div class="card">
        <strong>${title}</strong>
        ${bars.map(
          ({ label, euros = 0 }) => html`
            <label class="bar">
              ${label}
              <meter max="500" value=${euros}></meter>
              €${euros}
            </label>
          `,
        )}
      </div>
    `,
  });

  const bars = [
    { label: 'Hotel', euros: 420 },
    { label: 'Flights', euros: 310 },
    { label: 'Food', euros: 180 },
    { label: 'Museums', euros: 60 },
  ];
  chat.agent = new ScriptedAgent([
    [{ tool: 'showCosts', args: { title: 'Four days in Rome', bars } }],
    'The hotel is the place to save.',
  ]);
}

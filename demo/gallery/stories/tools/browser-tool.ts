import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  const places = document.querySelector('#places')!;

  // Context tells the agent what the page shows. A function is read
  // again on every run.
  chat.addContext({
    description: 'The places that the traveller has saved',
    value: () => [...places.children].map((place) => place.textContent),
  });

  chat.registerFrontendTool({
    name: 'savePlace',
    description: 'Add a place to the saved list on the page.',
    parameters: z.object({ place: z.string() }),
    handler: ({ place }) => {
      places.append(
        Object.assign(document.createElement('li'), {
          textContent: place,
        }),
      );
      return { saved: places.children.length };
    },
    render: ({ status, args }) => html`
      <span class="chip">
        ${status === 'complete' ? '✓ Saved' : 'Saving'} ${args.place}
      </span>
    `,
  });

  chat.agent = new ScriptedAgent([
    [
      { tool: 'savePlace', args: { place: 'Pena Palace' } },
      { tool: 'savePlace', args: { place: 'Cabo da Roca' } },
    ],
    // One follow-up run carries both results.
    ({ messages }) => {
      const { saved } = JSON.parse(
        String(messages.at(-1)?.content),
      ) as {
        saved: number;
      };
      return `Done. Your list now has ${saved} places.`;
    },
  ]);
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  chat.registerHumanInTheLoop({
    name: 'askForDetails',
    description: 'Ask for the details of a table booking.',
    parameters: z.object({ restaurant: z.string() }),
    render: ({ args, respond }) => {
      function submit(event: SubmitEvent): void {
        event.preventDefault();
        void respond?.(
          Object.fromEntries(
            new FormData(event.target as HTMLFormElement),
          ),
        );
      }
      return html`
        <form @submit=${submit}>
          <fieldset class="card" ?disabled=${!respond}>
            <strong>A table at ${args.restaurant}</strong>
            <label class="stack">
              Name
              <input name="name" required />
            </label>
            <label class="stack">
              Guests
              <input name="guests" type="number" min="1" value="2" />
            </label>
            <button class="primary">Reserve</button>
          </fieldset>
        </form>
      `;
    },
  });

  chat.agent = new ScriptedAgent([
    [{ tool: 'askForDetails', args: { restaurant: 'Taberna do Mar' } }],
    ({ messages }) => {
      const answer = messages.at(-1);
      if (answer?.role !== 'tool')
        return 'I have left the booking for now.';
      const { name, guests } = JSON.parse(
        String(answer.content),
      ) as Record<string, string>;
      return `Reserved for ${name}: a table for ${guests} at 20:00.`;
    },
  ]);
}

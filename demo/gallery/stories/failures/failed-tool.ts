import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  chat.registerFrontendTool({
    name: 'reserveBikes',
    description: 'Reserve bicycles.',
    parameters: z.object({ count: z.number() }),
    handler: ({ count }) => {
      if (count > 3) throw new Error('Only 3 bicycles are left.');
      return `${count} bicycles reserved`;
    },
    render: ({ result }) => html`
      <div class="card">
        <strong>${result ?? 'Reserving…'}</strong>
      </div>
    `,
    // A call that failed never reaches `render`, so a card cannot claim
    // a success that did not happen.
    renderError: ({ error }) => html`
      <div class="card problem">
        <strong>Not reserved</strong>
        <small>${error.message}</small>
      </div>
    `,
  });

  // The model is told what was wrong each time, and tries again.
  chat.agent = new ScriptedAgent([
    [{ tool: 'reserveBikes', args: { count: 'four' } }],
    [{ tool: 'reserveBikes', args: { count: 4 } }],
    [{ tool: 'reserveBikes', args: { count: 3 } }],
    'I could get three. The shop next door may have a fourth.',
  ]);
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

export default function setUp(chat: CopilotChat): void {
  chat.registerRenderTool({
    name: 'searchEverywhere',
    render: ({ result }) => html`
      <div class="card">
        <strong>${result ?? 'Searching 400 airlines…'}</strong>
      </div>
    `,
    renderError: ({ error }) => html`
      <div class="card problem">
        <strong>Search ${error.kind}</strong>
      </div>
    `,
  });

  chat.agent = new ScriptedAgent([
    [
      'This may take a minute.',
      { tool: 'searchEverywhere' },
      { wait: 60_000 },
      { result: '9,214 flights' },
    ],
    'Lisbon it is. There is a direct flight at 09:40.',
  ]);
}

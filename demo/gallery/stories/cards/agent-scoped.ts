import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

export default function setUp(
  flights: CopilotChat,
  hotels: CopilotChat,
): void {
  // Both chats share the provider's registry, and both agents have a
  // tool called `search`.
  const provider = document.querySelector('copilot-provider')!;
  provider.registerRenderTool({
    name: 'search',
    agentId: 'flights',
    render: ({ result }) => html`
      <div class="card">
        <small>Flight</small>
        <strong>${result ?? '…'}</strong>
      </div>
    `,
  });
  provider.registerRenderTool({
    name: 'search',
    agentId: 'hotels',
    render: ({ result }) => html`
      <span class="chip">Room: ${result ?? '…'}</span>
    `,
  });

  flights.agent = new ScriptedAgent([
    [
      { tool: 'search', result: 'LIS → OSL, 09:40' },
      'This one is direct.',
    ],
  ]);
  hotels.agent = new ScriptedAgent([
    [
      { tool: 'search', result: 'Fjord House' },
      'Breakfast is included.',
    ],
  ]);
}

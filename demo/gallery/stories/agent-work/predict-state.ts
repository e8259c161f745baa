import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  const note = document.querySelector('#note')!;
  chat.addEventListener('copilot-state', ({ detail }) => {
    note.textContent = String(detail.state.note ?? '');
  });
  chat.registerRenderTool({ name: 'write', title: 'Write the note' });

  const text = 'We are closed for stocktaking. Back on Monday at nine.';
  chat.agent = new ScriptedAgent([
    [
      {
        type: 'CUSTOM',
        name: 'PredictState',
        value: [
          { tool: 'write', tool_argument: 'text', state_key: 'note' },
        ],
      },
      { tool: 'write', args: { text }, result: 'Saved' },
      'The note is ready.',
    ],
  ]);
}

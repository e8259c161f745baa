import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([
    [
      {
        tool: 'searchCellar',
        args: { with: 'grilled sardines' },
        result: 'Alvarinho',
      },
      'A cold **Alvarinho** from Monção. Its acidity stands up to the salt and the smoke.',
    ],
  ]);
}

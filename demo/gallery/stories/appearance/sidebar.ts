import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([
    'Check-in is from **15:00**, and they will keep your bags before that.',
  ]);
}

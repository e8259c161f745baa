import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([
    'Yes: it is free to cancel until **10 March**.',
  ]);
}

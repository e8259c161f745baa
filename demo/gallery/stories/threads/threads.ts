import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.setAttribute('thread-list', '');

  chat.agent = new ScriptedAgent(({ messages }) => {
    const count = messages.filter(({ role }) => role === 'user').length;
    return `Noted. That is message ${count} of this thread, and I see nothing of the others.`;
  });
}

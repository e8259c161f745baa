import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.setAttribute('allow-attachments', 'image/*,.pdf,.txt');

  chat.agent = new ScriptedAgent(({ messages }) => {
    const content = messages.at(-1)?.content;
    const files = Array.isArray(content)
      ? content.filter((part) => part.type !== 'text')
      : [];
    if (files.length === 0)
      return 'Attach a file with the button, or paste or drop one.';
    return `Your message reached me with ${files.map((part) => `one \`${part.type}\` part`).join(' and ')}.`;
  });
}

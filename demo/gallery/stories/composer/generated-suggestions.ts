import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  // It offers whatever the reply has put in bold. It could as well ask a server.
  chat.suggestions = ({ messages }) => {
    const reply = messages.at(-1)?.content;
    if (typeof reply !== 'string') return [];
    const topics = [...reply.matchAll(/\*\*(.+?)\*\*/g)];
    return topics.map(([, topic]) => `More about the ${topic}`);
  };

  chat.agent = new ScriptedAgent([
    'Start in the **Ribeira**, then climb to the **cathedral** for the view.',
    'It is the old quay. From there, cross the **Dom Luís bridge** to the **port cellars**.',
  ]);
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([
    [{ error: 'The model is overloaded.', code: 'overloaded' }],
    ['The night train leaves Vienna at', { disconnect: true }],
    'The night train leaves Vienna at **21:39**, and reaches Venice in time for breakfast.',
  ]);
}

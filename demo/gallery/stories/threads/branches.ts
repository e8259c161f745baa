import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

const IDEAS = [
  'Take the early train to **Sintra**, and walk up to the palace.',
  'Cycle along the river to **Belém**, and stop for pastries.',
  'Cross to **Cacilhas** by ferry, and have lunch on the quay.',
];

export default function setUp(chat: CopilotChat): void {
  let count = 0;

  // Editing and regenerating need no setup: the old version is kept.
  chat.agent = new ScriptedAgent(() => IDEAS[count++ % IDEAS.length]!);
}

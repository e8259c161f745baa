import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

const start = (name: string, parentSubagentRunId?: string) => ({
  type: 'SUBAGENT_STARTED',
  subagentRunId: name,
  name,
  parentSubagentRunId,
});
const say = (subagentRunId: string, delta: string) => ({
  type: 'TEXT_MESSAGE_CHUNK',
  subagentRunId,
  messageId: crypto.randomUUID(),
  delta,
});
const finish = (subagentRunId: string) => ({
  type: 'SUBAGENT_FINISHED',
  subagentRunId,
});

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([
    [
      start('Fact checker'),
      start('Proofreader'),
      say('Fact checker', 'The version numbers match the tags.'),
      start('Link checker', 'Fact checker'),
      say('Link checker', 'All 14 links work.'),
      finish('Link checker'),
      finish('Fact checker'),
      {
        type: 'SUBAGENT_ERROR',
        subagentRunId: 'Proofreader',
        message: 'The dictionary is out of reach.',
      },
      'The facts and links are right. I could not check the spelling.',
    ],
  ]);
}

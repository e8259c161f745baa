import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.registerRenderTool({
    name: 'chargeCard',
    title: ({ euros = '' }) => `Charge €${euros}`,
  });

  // The server pauses its run, and asks about its own call.
  const interrupt = {
    reason: 'tool_call',
    toolCallId: 'charge',
    message: 'This rate cannot be refunded.',
    responseSchema: {
      type: 'object',
      properties: {
        approved: { type: 'boolean' },
        reason: { type: 'string' },
      },
    },
  };
  const args = { euros: 288, card: 'Visa 4242' };
  chat.agent = new ScriptedAgent([
    [{ tool: 'chargeCard', id: 'charge', args }, { interrupt }],
    ({ resume: [answer] = [] }) =>
      answer?.payload?.approved
        ? [{ id: 'charge', result: 'Charged' }, 'The room is paid.']
        : 'I have charged nothing, and will look for a flexible rate.',
  ]);
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  // The server pauses itself. With no renderer, the chat builds a form
  // from the schema.
  const responseSchema = {
    type: 'object',
    properties: {
      email: { type: 'string', title: 'Email' },
      format: {
        type: 'string',
        title: 'Format',
        enum: ['PDF', 'Wallet pass'],
        default: 'PDF',
      },
    },
    required: ['email'],
  };

  chat.agent = new ScriptedAgent([
    [
      'Your tickets are ready.',
      {
        interrupt: {
          message: 'Where should I send them?',
          responseSchema,
        },
      },
    ],
    ({ resume: [answer] = [] }) =>
      answer?.status === 'resolved'
        ? `Sent to \`${answer.payload.email}\`.`
        : 'I have not sent them.',
  ]);
}

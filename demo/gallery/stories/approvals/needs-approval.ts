import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  chat.registerFrontendTool({
    name: 'sendEmail',
    description: 'Sends an email for the user.',
    parameters: z.object({
      to: z.array(z.email()).min(1),
      subject: z.string(),
      body: z.string(),
    }),
    title: ({ to }) => `Email ${to?.[0] ?? ''}`,
    needsApproval: ({ to }) =>
      to.some((address) => !address.endsWith('@example.com')) &&
      'This address is outside your company.',
    allowEdit: true,
    handler: ({ subject }) => `Sent “${subject}”.`,
  });

  const args = {
    to: ['desk@ribeira.example'],
    subject: 'Late arrival',
    body: 'Good afternoon,\n\nWe land at 22:40. Please hold our room.',
  };
  chat.agent = new ScriptedAgent([
    ['Here is a note to the hotel.', { tool: 'sendEmail', args }],
    ({ messages }) => {
      const sent = /Sent “.*”\./.exec(String(messages.at(-1)?.content));
      return sent?.[0] ?? 'I have not sent it.';
    },
  ]);
}

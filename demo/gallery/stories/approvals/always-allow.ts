import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  chat.registerFrontendTool({
    name: 'addEvent',
    description: "Adds an event to the user's calendar.",
    parameters: z.object({ event: z.string(), day: z.string() }),
    title: ({ event = '' }) => `Add “${event}”`,
    needsApproval: true,
    allowAlways: true,
    handler: () => 'Added',
  });

  const add = (event: string, day: string) => ({
    tool: 'addEvent',
    args: { event, day },
  });
  chat.agent = new ScriptedAgent([
    [add('Flight to Porto', '12 March')],
    ['And now the way back.', add('Flight home', '15 March')],
    'That is all for your calendar.',
  ]);
}

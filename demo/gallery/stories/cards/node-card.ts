import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  // A string is always shown as text.
  chat.registerRenderTool({
    name: 'convert',
    parameters: z.object({ euros: z.number() }),
    render: ({ args, result }) =>
      `€${args.euros ?? '…'} is ${result ?? '…'}`,
  });

  // A node needs no library at all.
  chat.registerRenderTool({
    name: 'checkBudget',
    parameters: z.object({ limit: z.number() }),
    render: ({ args, result }) => {
      const meter = document.createElement('meter');
      meter.max = args.limit ?? 1;
      meter.value = Number(result ?? 0);
      const label = document.createElement('label');
      label.className = 'card';
      label.append(
        result ? `€${result} of €${args.limit} spent` : 'Adding up…',
        meter,
      );
      return label;
    },
  });

  chat.agent = new ScriptedAgent([
    [
      { tool: 'checkBudget', args: { limit: 900 }, result: 640 },
      { tool: 'convert', args: { euros: 260 }, result: '¥42,900' },
      'That is enough for the rail pass.',
    ],
  ]);
}

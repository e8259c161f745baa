import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.registerFrontendTool({
    name: 'drawChart',
    description: 'Draws the sales by quarter.',
    title: 'Draw the chart',
    async handler(_args, { progress }) {
      const canvas = document.createElement('canvas');
      const pen = canvas.getContext('2d')!;
      pen.fillStyle = '#5b7cfa';
      for (const [index, sales] of [50, 80, 95, 140].entries()) {
        // The built-in card shows a text on its line.
        progress(`Quarter ${index + 1} of 4`);
        await new Promise((resolve) => setTimeout(resolve, 300));
        pen.fillRect(15 + index * 70, canvas.height - sales, 60, sales);
      }
      const value = canvas.toDataURL().split(',')[1];
      return [
        { type: 'text', text: 'Sales by quarter' },
        {
          type: 'image',
          source: { type: 'data', mimeType: 'image/png', value },
        },
      ];
    },
  });

  chat.agent = new ScriptedAgent([
    [{ tool: 'drawChart' }],
    'Sales rose in every quarter.',
  ]);
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  chat.registerRenderTool({
    name: 'getWeather',
    parameters: z.object({ city: z.string() }),
    render: ({ status, args, result }) => {
      if (status !== 'complete') {
        const doing =
          status === 'inProgress'
            ? 'Choosing a place…'
            : 'Reading the forecast…';
        return html`
          <div class="card">
            <strong>${args.city ?? 'Weather'}</strong>
            <small>${doing}</small>
          </div>
        `;
      }
      const { celsius, sky } = JSON.parse(result) as {
        celsius: number;
        sky: string;
      };
      return html`
        <div class="card">
          <strong>${args.city}</strong>
          <span class="figure">${celsius} °C</span>
          <small>${sky}</small>
        </div>
      `;
    },
  });

  chat.agent = new ScriptedAgent([
    [
      'Let me look.',
      { tool: 'getWeather', args: { city: 'Ponta Delgada, Azores' } },
      { result: { celsius: 19, sky: 'Sunny spells, light wind' } },
      'Mild and bright: a good day for the crater lakes.',
    ],
  ]);
}

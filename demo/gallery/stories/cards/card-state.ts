import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';
import * as z from 'zod';

export default function setUp(chat: CopilotChat): void {
  chat.setAttribute('persist', 'gallery');
  chat.registerRenderTool({
    name: 'findCoupon',
    resultSchema: z.object({ code: z.string() }),
    render: ({ data, cardState, setCardState }) => html`
      <div class="card">
        <strong>${data?.code ?? 'Looking…'}</strong>
        <button
          class="primary"
          ?disabled=${!data || !!cardState}
          @click=${() => setCardState?.({ applied: true })}
        >
          ${cardState ? 'Applied' : 'Apply'}
        </button>
      </div>
    `,
  });

  chat.agent = new ScriptedAgent(() => [
    { tool: 'findCoupon', result: { code: 'SPRING15' } },
    'This one takes 15% off.',
  ]);
}

import type { CopilotChat, ToolCallProps } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html, LitElement } from 'lit';
import * as z from 'zod';

const itinerary = z.object({
  title: z.string(),
  stops: z.array(z.string()),
});

class ItineraryCard extends LitElement {
  static override properties = { toolCall: { attribute: false } };
  declare toolCall: ToolCallProps<z.infer<typeof itinerary>>;

  // Without a shadow root, the page's own classes style the card.
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override render(): unknown {
    const { title, stops = [] } = this.toolCall.args;
    return html`
      <div class="card">
        <strong>${title}</strong>
        ${stops.map(
          (stop) => html`
            <label>
              <input type="checkbox" />
              ${stop}
            </label>
          `,
        )}
        <small>
          Tick a stop while the rest stream in: the card is never
          rebuilt.
        </small>
      </div>
    `;
  }
}
customElements.define('itinerary-card', ItineraryCard);

export default function setUp(chat: CopilotChat): void {
  chat.registerRenderTool({
    name: 'planDay',
    parameters: itinerary,
    render: ItineraryCard,
  });

  const stops = [
    'Fushimi Inari at dawn',
    'Lunch at Nishiki Market',
    'The Philosopher’s Path',
    'Dinner in Pontochō',
  ];
  chat.agent = new ScriptedAgent([
    [
      {
        tool: 'planDay',
        args: { title: 'A day in Kyoto', stops },
        result: 'saved',
      },
      'It is about 11 km on foot.',
    ],
  ]);
}

import {
  RegistryController,
  type CopilotChat,
} from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html, LitElement } from 'lit';
import * as z from 'zod';

class PriceFilter extends LitElement {
  static override properties = { limit: { state: true } };
  declare limit?: number;

  // The agent has this tool for as long as the element is on the page.
  tools = new RegistryController(this, (registry) => {
    registry.registerFrontendTool({
      name: 'setPriceLimit',
      description: 'Hide the hotels above a nightly price.',
      parameters: z.object({ euros: z.number() }),
      handler: ({ euros }) => {
        this.limit = euros;
      },
    });
  });

  protected override render(): unknown {
    const price = this.limit ? `Under €${this.limit}` : 'Any price';
    return html`
      <b>Filter</b>
      <br />
      ${price}
    `;
  }
}
customElements.define('price-filter', PriceFilter);

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([
    [{ tool: 'setPriceLimit', args: { euros: 80 } }],
    'You now see only hotels under €80 a night.',
  ]);
}

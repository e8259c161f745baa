import type { CopilotChat, ToolCallProps } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

const files = ['cart.ts', 'cart.test.ts', 'prices.ts'];

const answer = `\`total\` ignores the quantity of each line:

\`\`\`diff
- sum += line.price;
+ sum += line.price * line.quantity;
\`\`\``;

function callLine({ name, parameters, result }: ToolCallProps) {
  return html`
    <div class="call">
      <b>${name}</b>
      <span>${parameters.path}</span>
      <span>${result ?? '…'}</span>
    </div>
  `;
}

export default function setUp(chat: CopilotChat): void {
  chat.labels = { placeholder: 'Ask, or # for a file' };
  chat.registerMessageRenderer({
    position: 'before',
    role: 'user',
    render: () => html`
      <span class="speaker" aria-hidden="true">$</span>
    `,
  });
  chat.registerRenderTool({ name: '*', render: callLine });
  chat.registerTrigger({
    character: '#',
    search: (query) =>
      files
        .filter((file) => file.startsWith(query))
        .map((file) => ({
          label: file,
          description: 'src/shop',
          insert: `#${file} `,
        })),
  });

  chat.agent = new ScriptedAgent([
    [
      {
        tool: 'read',
        args: { path: 'src/shop/cart.ts' },
        result: '7 lines',
      },
      { tool: 'test', args: { path: 'src/shop' }, result: '1 failed' },
      answer,
    ],
  ]);
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import * as z from 'zod';

// What a model would write. It runs in a sandbox, with no access to the
// page.
const generated = {
  initialHeight: 130,
  placeholderMessages: ['Building a bill splitter…'],
  css: `body { font: 15px system-ui; margin: 0; padding: 16px }
    body { border: 1px solid #8885; border-radius: 12px }
    label, output { display: grid; gap: 8px }
    output { font-size: 26px; margin-top: 8px }`,
  html: `<label>
      Split €184 between <input type="range" min="1" max="8" value="4">
    </label>
    <output></output>`,
  jsFunctions: `async function update() {
    const people = document.querySelector('input').valueAsNumber;
    const each = await Websandbox.connection.remote.formatMoney({ euros: 184 / people });
    document.querySelector('output').textContent = people + ' × ' + each;
  }`,
  jsExpressions: [
    "document.querySelector('input').oninput = update",
    'update()',
  ],
};

export default function setUp(chat: CopilotChat): void {
  const money = new Intl.NumberFormat('en', {
    style: 'currency',
    currency: 'EUR',
  });
  chat.openGenerativeUI = {
    // These are all that the generated code can call.
    sandboxFunctions: [
      {
        name: 'formatMoney',
        description: 'Format an amount as the page does.',
        parameters: z.object({ euros: z.number() }),
        handler: ({ euros }: { euros: number }) => money.format(euros),
      },
    ],
  };

  chat.agent = new ScriptedAgent([
    [{ tool: 'generateSandboxedUi', args: generated }],
    'Drag the slider to change the number of people.',
  ]);
}

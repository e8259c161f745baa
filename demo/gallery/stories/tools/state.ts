import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html, render } from 'lit';

type Packing = { items: { name: string; packed: boolean }[] };

export default function setUp(chat: CopilotChat): void {
  const list = document.querySelector<HTMLElement>('#packing')!;

  function show(): void {
    const { items } = chat.state as Packing;
    const rows = items.map(
      ({ name, packed }, index) => html`
        <label>
          <input
            type="checkbox"
            .checked=${packed}
            @change=${() => toggle(index)}
          />
          ${name}
        </label>
      `,
    );
    render(rows, list);
  }

  // The page changes the state by assigning it. The next request
  // carries it to the agent.
  function toggle(index: number): void {
    const { items } = chat.state as Packing;
    chat.state = {
      items: items.map((item, at) =>
        at === index ? { ...item, packed: !item.packed } : item,
      ),
    };
  }

  chat.state = { items: [{ name: 'Passport', packed: true }] };
  chat.addEventListener('copilot-state', show);
  show();

  chat.agent = new ScriptedAgent([
    [
      'Bergen is wet in October.',
      {
        statePatch: [
          {
            op: 'add',
            path: '/items/-',
            value: { name: 'Raincoat', packed: false },
          },
        ],
      },
      {
        statePatch: [
          {
            op: 'add',
            path: '/items/-',
            value: { name: 'Walking boots', packed: false },
          },
        ],
      },
      'I added two things to your list.',
    ],
  ]);
}

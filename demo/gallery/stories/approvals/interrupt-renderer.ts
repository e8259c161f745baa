import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

export default function setUp(chat: CopilotChat): void {
  chat.registerInterruptRenderer({
    reason: 'choose_seat',
    render: ({ interrupt, resolve, cancel }) => html`
      <div class="card">
        <strong>${interrupt.message}</strong>
        <div class="row">
          <button class="primary" @click=${() => resolve('window')}>
            Window
          </button>
          <button class="primary" @click=${() => resolve('aisle')}>
            Aisle
          </button>
          <button @click=${() => cancel()}>Either</button>
        </div>
      </div>
    `,
  });

  chat.agent = new ScriptedAgent([
    [
      {
        interrupt: {
          reason: 'choose_seat',
          message: 'Where would you like to sit?',
        },
      },
    ],
    ({ resume: [answer] = [] }) =>
      `You are checked in, by the ${answer?.payload ?? 'exit'}.`,
  ]);
}

import type { CopilotChat, ToolCallProps } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

// Any custom element will do, and it may be defined after the call
// arrives.
customElements.define(
  'flight-status',
  class extends HTMLElement {
    set toolCall({ args, result }: ToolCallProps<{ flight: string }>) {
      this.className = 'card';
      this.textContent = `${args.flight ?? 'Flight'}: ${result ?? 'checking…'}`;
    }
  },
);

export default function setUp(chat: CopilotChat): void {
  chat.agent = new ScriptedAgent([
    [
      {
        tool: 'getFlight',
        args: { flight: 'TP 1943' },
        result: 'on time, gate 14',
      },
      'Boarding starts at 09:20.',
    ],
  ]);
}

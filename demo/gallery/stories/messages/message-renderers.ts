import type { CopilotChat, Turn } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

function wordCount({ text }: Turn) {
  const words = text.split(/\s+/).filter(Boolean);
  return html`
    <small class="word-count">${words.length} words</small>
  `;
}

function pin({ currentTarget }: Event): void {
  (currentTarget as HTMLElement).textContent = 'Pinned';
}

export default function setUp(chat: CopilotChat): void {
  chat.registerMessageRenderer({
    position: 'before',
    role: 'assistant',
    render: () => html`
      <b class="byline">Speech writer</b>
    `,
  });
  chat.registerMessageRenderer({
    position: 'after',
    role: 'assistant',
    render: wordCount,
  });
  chat.registerMessageRenderer({
    position: 'actions',
    role: 'assistant',
    render: () => html`
      <button class="pin" @click=${pin}>Pin</button>
    `,
  });
  chat.agent = new ScriptedAgent([
    'To Inês, who taught me to ride a bicycle by letting go, and has been right about that ever since. Cheers!',
  ]);
}

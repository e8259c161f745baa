import type { CopilotChat, Turn } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

const clock = new Intl.DateTimeFormat('en', { timeStyle: 'short' });

function time({ createdAt, streaming }: Turn) {
  if (!createdAt || streaming) return null;
  return html`
    <time>${clock.format(createdAt)}</time>
  `;
}

export default function setUp(chat: CopilotChat): void {
  chat.registerMessageRenderer({
    position: 'before',
    role: 'assistant',
    render: () => html`
      <span class="avatar beside" aria-hidden="true">P</span>
    `,
  });
  chat.registerMessageRenderer({ position: 'after', render: time });

  chat.labels = {
    title: 'Support',
    assistant: 'Pip',
    placeholder: 'Write a message',
  };
  chat.messages = [
    {
      id: 'greeting',
      role: 'assistant',
      content: 'Hi, I’m Pip, an AI assistant. What can I do for you?',
    },
  ];
  chat.suggestions = ['Where is my order?', 'Start a return'];
  chat.addEventListener('copilot-submit', () => {
    chat.suggestions = [];
  });

  chat.agent = new ScriptedAgent([
    'Order 1042 is on the van. It should reach you **today by 16:00**.',
    'Done. If you are out, the driver will try number 14.',
  ]);
}

import type { CodeProps, CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

const reply = `Orders grew in every quarter:

\`\`\`bars Orders in 2025
Q1, 420
Q2, 610
Q3, 740
Q4, 980
\`\`\`

The last quarter was the best so far.`;

/** Draws each row as it arrives. A row that is only half written has no value yet. */
function barChart({ code, meta }: CodeProps) {
  const rows = code.split('\n').map((line) => line.split(', '));
  return html`
    <figure class="bars">
      <figcaption>${meta}</figcaption>
      ${rows.map(
        ([name, value = '0']) => html`
          <label>
            ${name}
            <meter max="1000" value=${value}></meter>
            ${value}
          </label>
        `,
      )}
    </figure>
  `;
}

export default function setUp(chat: CopilotChat): void {
  chat.registerCodeRenderer({ language: 'bars', render: barChart });
  chat.agent = new ScriptedAgent([reply]);
}

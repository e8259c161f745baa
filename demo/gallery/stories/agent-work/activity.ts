import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';
import { html } from 'lit';

type Plan = { steps: string[]; done: number };

export default function setUp(chat: CopilotChat): void {
  chat.registerActivityRenderer({
    activityType: 'plan',
    render: ({ content }) => {
      const { steps, done } = content as Plan;
      return html`
        <div class="card">
          <label class="stack">
            <strong>${done} of ${steps.length} done</strong>
            <progress max=${steps.length} value=${done}></progress>
          </label>
          ${steps.map(
            (step, index) => html`
              <span>${index < done ? '✓' : '○'} ${step}</span>
            `,
          )}
        </div>
      `;
    },
  });

  const steps = [
    'Check visa rules',
    'Compare routes',
    'Draft the itinerary',
  ];
  chat.agent = new ScriptedAgent(function* () {
    yield { activity: 'plan', content: { steps, done: 0 } };
    for (let done = 1; done <= steps.length; done++) {
      yield {
        activity: 'plan',
        patch: [{ op: 'replace', path: '/done', value: done }],
      };
    }
    yield 'You need no visa, and the route through Doha is the quickest.';
  });
}

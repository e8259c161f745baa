import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.showSteps = true;

  const meter = document.createElement('small');
  meter.slot = 'footer';
  meter.style.cssText =
    'display: block; padding: 4px; text-align: center';
  chat.append(meter);
  chat.addEventListener('copilot-status', () => {
    const tokens = chat.turns.at(-1)?.usage?.totalTokens;
    meter.textContent = tokens ? `${tokens} tokens` : '';
  });

  chat.agent = new ScriptedAgent(function* ({ threadId, runId }) {
    for (const stepName of ['Fetch', 'Sort by topic', 'Summarise']) {
      yield { type: 'STEP_STARTED', stepName };
      yield { wait: 700 };
      yield { type: 'STEP_FINISHED', stepName };
    }
    yield 'Of 84 tickets, 31 are about late deliveries.';
    yield {
      type: 'RUN_FINISHED',
      threadId,
      runId,
      usage: [
        { inputTokens: 1180, outputTokens: 60, totalTokens: 1240 },
      ],
    };
  });
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  chat.suggestions = [
    'Somewhere warm in March',
    'A weekend by train',
    'Surprise me',
  ];
  chat.setAttribute('feedback', '');
  chat.addEventListener('copilot-feedback', ({ detail }) =>
    console.info('Feedback', detail),
  );

  const ideas = [
    'Try **Madeira**: about 20 °C, and the levada walks are at their greenest.',
    'Try **Seville**: the orange trees are in blossom, and the heat is months away.',
  ];
  let turn = 0;
  chat.agent = new ScriptedAgent(() => {
    const idea = ideas[turn % ideas.length]!;
    turn += 1;
    return idea;
  });
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

export default function setUp(chat: CopilotChat): void {
  const model = chat.querySelector('select')!;
  model.addEventListener('change', () => {
    chat.forwardedProps = { model: model.value };
  });

  chat.labels = { placeholder: 'Ask Lumen, or type /' };
  chat.registerTrigger({
    character: '/',
    search: (query) =>
      [
        {
          label: 'simpler',
          description: 'Say it in plainer words',
          run: () => chat.send('Simpler, please'),
        },
        {
          label: 'new',
          description: 'Start over',
          run: () => chat.newThread(),
        },
      ].filter(({ label }) => label.startsWith(query)),
  });

  // A fixed list to start from, and then follow-ups after each reply.
  const followUps = ['Why two a day?', 'What is a spring tide?'];
  chat.suggestions = ['Explain tides', 'Plan my week', 'Help me write'];
  chat.addEventListener('copilot-status', ({ detail }) => {
    if (detail.status !== 'running') return;
    chat.suggestions = ({ messages }) =>
      followUps.filter(
        (question) =>
          !messages.some(({ content }) => content === question),
      );
  });

  chat.agent = new ScriptedAgent([
    [
      {
        reasoning:
          'Lead with the difference in pull, since that is the cause.',
      },
      'The Moon pulls hardest on the side of the Earth that faces it. That **difference in pull** stretches the oceans, and a coast has high tide as it turns through the stretch.',
    ],
    'A stretch has two ends. The near water is pulled away from the Earth, and the Earth is pulled away from the water on the far side.',
  ]);
}

import type { CopilotChat } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

const cities = [
  'Lisbon',
  'Oslo',
  'Kyoto',
  'Quito',
  'Tbilisi',
  'Accra',
  'Hobart',
];

export default function setUp(chat: CopilotChat): void {
  chat.messages = Array.from({ length: 1000 }, (_, index) => {
    const city = cities[index % cities.length];
    return [
      {
        id: `question-${index}`,
        role: 'user' as const,
        content: `Where are we on day ${index + 1}?`,
      },
      {
        id: `answer-${index}`,
        role: 'assistant' as const,
        content: `Day ${index + 1} is in **${city}**.`,
      },
    ];
  }).flat();

  chat.agent = new ScriptedAgent(
    ({ messages }) =>
      `There are ${(messages.length - 1).toLocaleString('en')} messages above your question. ` +
      'Scroll up, or use your browser’s find to reach the very first day.',
  );
}

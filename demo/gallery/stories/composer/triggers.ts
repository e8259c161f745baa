import type { CopilotChat, TriggerItem } from 'copilot-chat-element';
import { ScriptedAgent } from 'copilot-chat-element/testing';

const people = [
  { name: 'Amara Okafor', team: 'Billing' },
  { name: 'Anders Lund', team: 'Shipping' },
  { name: 'Mei Tanaka', team: 'Returns' },
];

const startsWith = (text: string, query: string) =>
  text.toLowerCase().startsWith(query.toLowerCase());

export default function setUp(chat: CopilotChat): void {
  const commands: TriggerItem[] = [
    {
      label: 'summarize',
      description: 'Ask for a summary',
      run: () => chat.send('Summarize this ticket'),
    },
    {
      label: 'translate',
      description: 'Begin a translation',
      insert: 'Translate into French: ',
    },
    {
      label: 'new',
      description: 'Start a new thread',
      run: () => chat.newThread(),
    },
  ];
  chat.registerTrigger({
    character: '/',
    search: (query) =>
      commands.filter(({ label }) => startsWith(label, query)),
  });
  chat.registerTrigger({
    character: '@',
    search: (query) =>
      people
        .filter(({ name }) => startsWith(name, query))
        .map(({ name, team }) => ({
          label: name,
          description: team,
          insert: `@${name} `,
        })),
  });

  chat.agent = new ScriptedAgent(({ messages }) => {
    const said = JSON.stringify(messages.at(-1)?.content);
    const person = people.find(({ name }) => said.includes(name));
    return person
      ? `It is with ${person.name} now.`
      : 'The customer was charged twice for order 1042.';
  });
}

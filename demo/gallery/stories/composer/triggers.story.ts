import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Commands and mentions',
  about:
    'Type / for a command, or @ to mention someone. The arrow keys move, Enter chooses, and Escape closes the list.',
  order: 2,
  acts: [
    { fill: 'Message', value: 'Hand this ticket to @a' },
    { click: 'Amara Okafor Billing' },
    { click: 'Send' },
    { fill: 'Message', value: '/' },
  ],
  endsWith: ['It is with Amara Okafor now', 'Start a new thread'],
} satisfies ScriptedStory;

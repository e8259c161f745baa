import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Always allow',
  about:
    'One answer covers the tool’s later calls in this thread, and can be taken back.',
  order: 7,
  acts: [
    { send: 'Put the flights in my calendar' },
    { click: 'Always allow' },
  ],
  endsWith: ['Allowed without asking', 'That is all'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Approve or edit',
  about:
    'A browser tool waits for approval, and its arguments can be changed first.',
  order: 5,
  acts: [
    { send: 'Tell the hotel that we are late' },
    { click: 'Edit' },
    { fill: 'Subject', value: 'Arriving at midnight' },
    { click: 'Approve' },
  ],
  endsWith: ['Sent “Arriving at midnight”'],
} satisfies ScriptedStory;

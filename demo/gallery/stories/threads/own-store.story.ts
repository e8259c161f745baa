import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Your own database',
  about:
    'Four methods put the threads in your storage. The list searches, renames and deletes through them.',
  order: 15,
  acts: [
    { send: 'Ideas for Lisbon' },
    { click: 'New conversation' },
    { send: 'Packing for Bergen' },
    { click: 'Conversations' },
  ],
  endsWith: ['Today', 'Ideas for Lisbon', 'Packing for Bergen'],
} satisfies ScriptedStory;

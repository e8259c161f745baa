import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Threads',
  about: 'The conversations by date, to search, rename and delete.',
  order: 10,
  acts: [
    { send: 'Ideas for Lisbon' },
    { click: 'New conversation' },
    { send: 'Packing for Bergen' },
    { click: 'Conversations' },
  ],
  endsWith: ['Ideas for Lisbon', 'Packing for Bergen'],
} satisfies ScriptedStory;

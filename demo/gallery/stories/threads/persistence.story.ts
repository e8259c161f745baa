import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Persistence',
  about:
    'The thread is kept in IndexedDB, so an open question is still open after a reload.',
  order: 20,
  acts: [
    { send: 'Any window seats?' },
    { reload: true },
    { click: 'Hold it' },
  ],
  endsWith: ['Held', 'yours until tomorrow'],
} satisfies ScriptedStory;

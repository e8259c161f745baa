import type { ScriptedStory } from '../../story.js';

export default {
  title: 'A card that remembers',
  about:
    'What a card keeps in cardState is stored with the thread, and is back after a reload.',
  order: 56,
  acts: [
    { send: 'Is there a discount?' },
    { click: 'Apply' },
    { reload: true },
  ],
  endsWith: ['Applied'],
} satisfies ScriptedStory;

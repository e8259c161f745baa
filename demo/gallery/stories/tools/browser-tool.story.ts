import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Browser tool',
  about:
    'The agent reads context from the page, and calls a function that changes it.',
  order: 20,
  acts: [{ send: 'Save the two best sights near Sintra' }],
  endsWith: ['✓ Saved Cabo da Roca', 'now has 3 places'],
} satisfies ScriptedStory;

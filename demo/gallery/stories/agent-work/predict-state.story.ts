import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Predicted state',
  about:
    'A tool’s argument streams into the shared state, so the page shows the text as it is written.',
  order: 5,
  acts: [{ send: 'Write a note for the door' }],
  endsWith: ['Back on Monday', 'The note is ready'],
} satisfies ScriptedStory;

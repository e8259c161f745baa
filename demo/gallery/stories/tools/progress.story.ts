import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Progress and images',
  about:
    'A handler reports its progress, and returns a picture that the model can see. Open the card to see it too.',
  order: 45,
  acts: [{ send: 'Chart this year’s sales' }],
  endsWith: ['Draw the chart', 'Sales rose in every quarter'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Suggestions and feedback',
  about: 'Prompts to start from, and actions on each reply.',
  order: 10,
  acts: [{ click: 'Somewhere warm in March' }, { click: 'Regenerate' }],
  endsWith: ['Seville'],
} satisfies ScriptedStory;

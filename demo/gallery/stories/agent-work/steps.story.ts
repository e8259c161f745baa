import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Steps and usage',
  about:
    'The run’s steps show its progress, and the page reads how many tokens the reply used.',
  order: 4,
  acts: [{ send: 'Summarise this week’s tickets' }],
  endsWith: ['late deliveries', '1240 tokens'],
} satisfies ScriptedStory;

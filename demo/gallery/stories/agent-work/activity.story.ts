import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Activity',
  about:
    'Progress that the agent patches in place, and that is never sent back to it.',
  order: 10,
  acts: [{ send: 'Research a trip to Sri Lanka' }],
  endsWith: ['3 of 3 done', 'through Doha'],
} satisfies ScriptedStory;

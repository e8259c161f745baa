import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Lost connection',
  about:
    'The connection breaks in the middle of a reply. The chat rejoins the run, and the agent is not asked again.',
  order: 35,
  acts: [{ send: 'When is the night train to Venice?' }],
  endsWith: [
    'leaves Vienna at 21:39, and reaches Venice in time for breakfast',
  ],
} satisfies ScriptedStory;

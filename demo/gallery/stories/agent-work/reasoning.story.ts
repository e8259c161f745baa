import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Reasoning',
  about:
    'The model’s reasoning is shown folded, and sent back as it came.',
  order: 20,
  acts: [{ send: 'Can I make the 15:09 train?' }],
  endsWith: ['Reasoning', 'over an hour to spare'],
} satisfies ScriptedStory;

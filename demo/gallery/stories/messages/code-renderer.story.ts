import type { ScriptedStory } from '../../story.js';

export default {
  title: 'A chart in a reply',
  about:
    'A code renderer draws the fences of one language, and is updated as the code streams.',
  order: 12,
  acts: [{ send: 'How did orders go this year?' }],
  endsWith: ['Orders in 2025', '980', 'the best so far'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Tools from a Lit element',
  about:
    'An element anywhere under a provider offers its own tools while it is connected.',
  order: 30,
  acts: [{ send: 'Only cheap hotels, please' }],
  endsWith: ['Under €80', 'only hotels under'],
} satisfies ScriptedStory;

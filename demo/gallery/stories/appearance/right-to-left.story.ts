import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Labels and right to left',
  about:
    'Every string can be replaced, and the layout follows the direction.',
  order: 40,
  acts: [{ send: 'ماذا أزور في مراكش؟' }],
  endsWith: ['قصر الباهية'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Typed result',
  about:
    'A result schema gives the card typed data. A result that reports an error never reaches it.',
  order: 55,
  acts: [{ send: 'Charge both cards' }],
  endsWith: ['€40', 'Card declined'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Custom element',
  about:
    'An element gets the call as its toolCall property, and keeps its state while arguments stream.',
  order: 20,
  acts: [{ send: 'Plan me a day in Kyoto' }],
  endsWith: ['Dinner in Pontochō', '11 km'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Lit template',
  about:
    'A card is a function of the call. Scrub to hold it in progress, executing or complete.',
  order: 10,
  acts: [{ send: 'How is the weather in the Azores?' }],
  endsWith: ['19 °C', 'crater lakes'],
} satisfies ScriptedStory;

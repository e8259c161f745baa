import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Interrupt renderer',
  about: 'Your own card for one reason of interrupt.',
  order: 50,
  acts: [{ send: 'Check me in' }, { click: 'Window' }],
  endsWith: ['by the window'],
} satisfies ScriptedStory;

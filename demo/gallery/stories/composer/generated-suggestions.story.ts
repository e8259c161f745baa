import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Generated suggestions',
  about:
    'A function offers what to ask next, after each reply. With a runtime, { instructions } has its model write them.',
  order: 11,
  acts: [
    { send: 'What should I see in Porto?' },
    { click: 'More about the Ribeira' },
  ],
  endsWith: ['More about the Dom Luís bridge'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Built-in card',
  about:
    'With nothing registered, a call still shows its name, arguments and result.',
  order: 50,
  acts: [{ send: 'Trains to Porto on the 12th?' }],
  endsWith: ['searchTrains', 'getFares', 'three fast trains'],
} satisfies ScriptedStory;

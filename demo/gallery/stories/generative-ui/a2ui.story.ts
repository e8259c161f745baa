import type { ScriptedStory } from '../../story.js';

export default {
  title: 'A2UI',
  about:
    'The agent composes a form from a catalog of components, and gets its action back.',
  order: 10,
  acts: [
    { send: 'I need a car from the airport' },
    { fill: 'Name on the sign', value: 'Ada' },
    { click: 'Book the car' },
  ],
  endsWith: ['Airport transfer', 'a sign that says “Ada”'],
} satisfies ScriptedStory;

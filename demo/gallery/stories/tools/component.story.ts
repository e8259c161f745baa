import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Component as a tool',
  about:
    'The agent is offered a component, and calls it to show something.',
  order: 10,
  acts: [{ send: 'Where does the money go?' }],
  endsWith: ['€420', 'the place to save'],
} satisfies ScriptedStory;

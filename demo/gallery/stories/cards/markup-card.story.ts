import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Registered in markup',
  about:
    'A child tag ties a tool to an element, with no call to the registry.',
  order: 30,
  acts: [{ send: 'Is my flight on time?' }],
  endsWith: ['TP 1943: on time, gate 14'],
} satisfies ScriptedStory;

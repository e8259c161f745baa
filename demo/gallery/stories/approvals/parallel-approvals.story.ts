import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Several approvals',
  about:
    'Open questions can be answered in any order. One request carries all the answers.',
  order: 20,
  acts: [
    { send: 'What can I add to my flight?' },
    { click: 'Add' },
    { click: 'Skip' },
  ],
  endsWith: ['Skipped', 'added 1 of the 2'],
} satisfies ScriptedStory;

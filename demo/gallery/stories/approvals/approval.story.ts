import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Approval',
  about:
    'The conversation waits for a person, and their answer is the tool’s result.',
  order: 10,
  acts: [{ send: 'Book the hotel by the river' }, { click: 'Approve' }],
  endsWith: ['Approved', 'PT-4821'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: '2,000 messages',
  about: 'A reply costs the same on a long thread as on a short one.',
  order: 30,
  acts: [{ send: 'How long is this thread?' }],
  endsWith: ['Day 1000 is in', 'There are 2,000 messages'],
} satisfies ScriptedStory;

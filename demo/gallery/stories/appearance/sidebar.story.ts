import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Sidebar',
  about: 'A panel along the edge of the page.',
  order: 20,
  acts: [{ send: 'When can I check in?' }],
  endsWith: ['keep your bags'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Popup',
  about: 'A launcher in the corner of the page.',
  order: 10,
  acts: [{ send: 'Can I cancel this booking?' }],
  endsWith: ['free to cancel'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Message renderers',
  about:
    'A name above each reply, a live word count below it, and a button of the page’s own among its actions.',
  order: 11,
  acts: [{ send: 'Write a toast for my sister' }, { click: 'Pin' }],
  endsWith: ['Speech writer', '21 words', 'Pinned'],
} satisfies ScriptedStory;

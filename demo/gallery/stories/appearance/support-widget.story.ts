import type { ScriptedStory } from '../../story.js';

export default {
  title: 'A support widget',
  about:
    'A popup with bubbles on both sides. Message renderers add the avatars and the times.',
  order: 41,
  acts: [
    { click: 'Where is my order?' },
    { send: 'Can you leave it with a neighbour?' },
  ],
  endsWith: ['Replies in seconds', 'number 14'],
} satisfies ScriptedStory;

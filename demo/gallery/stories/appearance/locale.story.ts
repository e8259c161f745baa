import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Languages',
  about:
    'One attribute loads a translation, with its plurals, numbers and errors. Pick another language at any time.',
  order: 35,
  acts: [{ send: 'Wie wird das Wetter?' }],
  endsWith: ['2 Tool-Aufrufe', 'In Porto regnet es.'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Citations',
  about:
    'A link renderer turns source: links into chips. Each opens a quote, drawn by <copilot-markdown>.',
  order: 13,
  acts: [{ send: 'Can I return my order?' }],
  endsWith: ['Returns', 'Refunds', 'get the parcel'],
} satisfies ScriptedStory;

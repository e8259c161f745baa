import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Markdown',
  about:
    'Tables, task lists and code, streamed without flashes of half-written syntax.',
  order: 10,
  acts: [{ send: 'Plan three days in Lisbon' }],
  endsWith: ['Sunset ferry', 'const budget', 'photos.example'],
} satisfies ScriptedStory;

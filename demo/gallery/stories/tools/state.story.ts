import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Shared state',
  about:
    'The agent patches the state, and the page both reads and writes it.',
  order: 40,
  acts: [{ send: 'What should I pack for Bergen?' }],
  endsWith: ['Walking boots', 'added two things'],
} satisfies ScriptedStory;

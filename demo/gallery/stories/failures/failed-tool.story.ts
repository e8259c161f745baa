import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Failed tool',
  about:
    'Invalid arguments, then a handler that throws. Each time the model is told why.',
  order: 10,
  acts: [{ send: 'Reserve four bicycles' }],
  endsWith: ['Only 3 bicycles are left', '3 bicycles reserved'],
  logsProblems: true,
} satisfies ScriptedStory;

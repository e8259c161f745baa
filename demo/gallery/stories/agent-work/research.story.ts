import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Research',
  about:
    'Forty calls and three sub-agents read as a few lines. Each opens to its detail.',
  order: 1,
  acts: [
    { send: 'Where should we open our next warehouse?' },
    { click: 'Approve' },
  ],
  endsWith: [
    'Rent and land',
    '12 tool calls',
    '1 failed',
    'The team has the report',
  ],
} satisfies ScriptedStory;

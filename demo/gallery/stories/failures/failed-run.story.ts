import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Failed run',
  about:
    'A server error, then a dropped connection. Nothing is lost, and nothing is sent again unasked.',
  order: 30,
  acts: [
    { send: 'When is the night train to Venice?' },
    { click: 'Retry' },
    { click: 'Retry' },
  ],
  endsWith: ['in time for breakfast'],
  logsProblems: true,
} satisfies ScriptedStory;

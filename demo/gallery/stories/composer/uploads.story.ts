import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Uploads',
  about:
    'Files go to your own storage, with progress and Retry. A message waits for them.',
  order: 25,
  acts: [
    { attach: 'booking.txt' },
    { click: 'Upload booking.txt again' },
    { fill: 'Message', value: 'Is this booking right?' },
    { click: 'Send' },
  ],
  logsProblems: true,
  endsWith: ['booking.txt', 'the URL of the file'],
} satisfies ScriptedStory;

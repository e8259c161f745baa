import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Attachments',
  about:
    'Files go up as AG-UI content parts, by button, paste or drop.',
  order: 20,
  acts: [
    { attach: 'booking.txt' },
    { fill: 'Message', value: 'Is this booking right?' },
    { click: 'Send' },
  ],
  endsWith: ['booking.txt', 'one document part'],
} satisfies ScriptedStory;

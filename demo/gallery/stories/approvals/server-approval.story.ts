import type { ScriptedStory } from '../../story.js';

export default {
  title: 'A server’s approval',
  about:
    'The server asks before it runs its tool. The same card says what, and takes a reason.',
  order: 35,
  acts: [
    { send: 'Pay for the room' },
    { fill: 'Reason (optional)', value: 'Our plans may change' },
    { click: 'Decline' },
  ],
  endsWith: ['Declined', 'I have charged nothing'],
} satisfies ScriptedStory;

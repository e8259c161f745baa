import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Interrupt',
  about:
    'The server pauses its own run, and the chat builds a form from the response schema.',
  order: 40,
  acts: [
    { send: 'Send me the tickets' },
    { fill: 'Email', value: 'ada@example.com' },
    { click: 'Submit' },
  ],
  endsWith: ['Sent to ada@example.com'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Cancelled',
  about:
    'Stop cancels what is open, and the next message carries a valid history.',
  order: 20,
  acts: [
    { send: 'Find the cheapest flight to anywhere' },
    { click: 'Stop', after: 'TOOL_CALL_END' },
    { send: 'Just Lisbon, then' },
  ],
  endsWith: ['Search cancelled', 'Lisbon it is'],
} satisfies ScriptedStory;

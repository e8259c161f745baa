import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Slots',
  about:
    'The page’s own controls inside the composer. The counter follows copilot-draft, and the choices go to the agent.',
  order: 1,
  acts: [
    { click: 'Web' },
    { fill: 'Message', value: 'Who cites this paper?' },
    { click: 'Send' },
  ],
  endsWith: ['searched the web', '0 / 500'],
} satisfies ScriptedStory;

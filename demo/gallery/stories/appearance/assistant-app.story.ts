import type { ScriptedStory } from '../../story.js';

export default {
  title: 'An assistant’s own app',
  about:
    'A whole page: a two-row composer with a model picker, commands, and follow-up questions.',
  order: 40,
  acts: [{ click: 'Explain tides' }, { click: 'Why two a day?' }],
  endsWith: ['Lumen', 'far side'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Branches',
  about:
    'An edited message and a regenerated reply keep their old versions.',
  order: 25,
  acts: [
    { send: 'A day out from Lisbon?' },
    { click: 'Edit message' },
    { fill: 'Edit message', value: 'Half a day out from Lisbon?' },
    { click: 'Save and resend' },
    { click: 'Regenerate' },
    { click: 'Previous version', nth: -1 },
  ],
  endsWith: ['Half a day', 'Belém', '1 / 2'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Open Generative UI',
  about:
    'The model writes HTML, CSS and script, which run in a sandbox.',
  order: 20,
  acts: [{ send: 'Help us split the bill' }],
  endsWith: ['sandbox:4 × €46.00', 'Drag the slider'],
} satisfies ScriptedStory;

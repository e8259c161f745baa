import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Your own group line',
  about:
    'Calls in a row fold into one line, which you can draw yourself.',
  order: 2,
  acts: [{ send: 'Why does the build fail?' }],
  endsWith: ['Read 3 files', 'Node 18'],
} satisfies ScriptedStory;

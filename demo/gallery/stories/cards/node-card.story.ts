import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Node or string',
  about:
    'A renderer needs no library: return a DOM node, or plain text.',
  order: 40,
  acts: [{ send: 'What is left of my budget, in yen?' }],
  endsWith: ['€640 of €900 spent', '€260 is ¥42,900'],
} satisfies ScriptedStory;

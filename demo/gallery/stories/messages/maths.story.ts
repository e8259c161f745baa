import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Maths and footnotes',
  about:
    'TeX is typeset as MathML, prices stay text, and notes are listed below the reply.',
  order: 11,
  acts: [{ send: 'What does a loan of $20,000 cost a month?' }],
  endsWith: ['$386.66 a month', 'Without fees or insurance.'],
} satisfies ScriptedStory;

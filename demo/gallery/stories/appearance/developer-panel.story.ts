import type { ScriptedStory } from '../../story.js';

export default {
  title: 'A developer tool’s panel',
  about:
    'Dense and square, beside an editor: prompts without bubbles, one-line tool calls, and # for files.',
  order: 42,
  acts: [
    { fill: 'Message', value: 'Why is the total wrong in #ca' },
    { click: 'cart.ts src/shop' },
    { click: 'Send' },
  ],
  endsWith: ['1 failed', 'ignores the quantity'],
} satisfies ScriptedStory;

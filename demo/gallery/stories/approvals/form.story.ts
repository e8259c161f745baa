import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Form',
  about: 'An ordinary form, whose data becomes the result.',
  order: 30,
  acts: [
    { send: 'Get us a table tonight' },
    { fill: 'Name', value: 'Ada' },
    { click: 'Reserve' },
  ],
  endsWith: ['Reserved for Ada: a table for 2'],
} satisfies ScriptedStory;

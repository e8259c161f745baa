import type { FormStory } from '../../story.js';

export default {
  title: 'Your agent',
  about:
    'Point the chat at your own endpoint, and watch what it sends.',
  order: 20,
  asksFor: 'agent',
} satisfies FormStory;

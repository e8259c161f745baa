import type { FormStory } from '../../story.js';

export default {
  title: 'Your recording',
  about: 'Step through a stream that you saved, event by event.',
  order: 30,
  asksFor: 'recording',
} satisfies FormStory;

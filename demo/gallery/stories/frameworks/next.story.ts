import type { ExampleStory } from '../../story.js';

export default {
  title: 'Next.js',
  about:
    'An analytics assistant with an AI SDK route, sign-in, uploads, a chart, citations and an approval. Its threads are in PostgreSQL.',
  order: 40,
  command: 'npm run start:next',
} satisfies ExampleStory;

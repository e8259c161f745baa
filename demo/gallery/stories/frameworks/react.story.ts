import type { ExampleStory } from '../../story.js';

export default {
  title: 'React',
  about:
    'A small React app with a server tool’s card, a browser tool and an approval, written as its own components.',
  order: 10,
  command: 'npm run start:react',
} satisfies ExampleStory;

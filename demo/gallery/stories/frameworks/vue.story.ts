import type { ExampleStory } from '../../story.js';

export default {
  title: 'Vue',
  about:
    'A small Vue app with a server tool’s card, a browser tool and an approval, written as its own components.',
  order: 20,
  command: 'npm run start:vue',
} satisfies ExampleStory;

import type { ExampleStory } from '../../story.js';

export default {
  title: 'Angular',
  about:
    'A small Angular app with a server tool’s card, a browser tool and an approval, written as its own components.',
  order: 30,
  command: 'npm run start:angular',
} satisfies ExampleStory;

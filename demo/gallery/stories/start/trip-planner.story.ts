import type { AppStory } from '../../story.js';

export default {
  title: 'Trip planner',
  about:
    'A whole app: the server’s calls fold into a line, a browser tool changes the page, and you approve the booking.',
  order: 10,
  page: 'demo/trip-planner/index.html',
} satisfies AppStory;

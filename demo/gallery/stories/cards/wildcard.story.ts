import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Wildcard',
  about: 'One renderer for every tool that has none of its own.',
  order: 60,
  acts: [{ send: 'Find me a hotel in Porto' }],
  endsWith: ['✓ searchHotels', '✓ readReviews', 'Casa da Ribeira'],
} satisfies ScriptedStory;

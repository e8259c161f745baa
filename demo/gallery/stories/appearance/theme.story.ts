import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Theme',
  about: 'A few tokens, parts and slots make the chat the page’s own.',
  order: 30,
  acts: [{ send: 'Which wine with sardines?' }],
  endsWith: ['The sommelier', 'salt and the smoke'],
} satisfies ScriptedStory;

import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Scoped to an agent',
  about:
    'Two chats under one provider draw the same tool name in their own ways.',
  order: 70,
  acts: [
    { send: 'To Oslo on Friday' },
    { send: 'Two nights in Oslo', chat: 1 },
  ],
  endsWith: ['LIS → OSL', 'Room: Fjord House'],
} satisfies ScriptedStory;

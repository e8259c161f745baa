import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Vercel AI SDK',
  about:
    'With protocol="ai-sdk", the chat talks to the route that you wrote for useChat. This story replays two responses of such a route.',
  order: 10,
  acts: [
    { send: 'My lamp arrived broken. Please refund order A1.' },
    { click: 'Approve' },
  ],
  endsWith: ['Order A1: refunded', 'back on your card'],
} satisfies ScriptedStory;

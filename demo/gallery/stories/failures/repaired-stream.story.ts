import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Repaired stream',
  about:
    'A stream that breaks the protocol in several ways is still shown. The log names each repair.',
  order: 40,
  acts: [{ send: 'How often is the ferry?' }, { send: 'Until when?' }],
  endsWith: [
    'to Cacilhas',
    'One leaves every 20 minutes',
    'Until 01:20',
  ],
  logsProblems: true,
} satisfies ScriptedStory;

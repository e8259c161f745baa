import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Sub-agents',
  about:
    'A sub-agent’s work is in a group of its own, and it can fail without ending the run.',
  order: 3,
  acts: [{ send: 'Check the release notes' }],
  endsWith: [
    'Proofreader',
    'The dictionary is out of reach',
    'could not check the spelling',
  ],
} satisfies ScriptedStory;

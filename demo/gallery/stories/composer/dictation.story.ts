import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Dictation',
  about:
    'A button in a slot adds speech to the draft. The microphone is simulated here; the manual has the recipe with a real one.',
  order: 30,
  acts: [
    { click: 'Dictate' },
    { click: 'Finish dictating' },
    { click: 'Send' },
  ],
  endsWith: ['A table for two on Friday at eight', 'Booked'],
} satisfies ScriptedStory;

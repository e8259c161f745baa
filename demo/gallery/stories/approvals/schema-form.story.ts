import type { ScriptedStory } from '../../story.js';

export default {
  title: 'Form from a schema',
  about:
    'Dates, choices, lists and nested objects each get their own control, and each error its field.',
  order: 45,
  acts: [
    { send: 'Order a car to the airport' },
    { fill: 'Passengers 1', value: 'Ada' },
    { fill: 'Street', value: 'Rua das Flores 12' },
    { click: 'Submit' },
    { fill: 'Pick up', value: '2031-03-15T09:30' },
    { click: 'Submit' },
  ],
  endsWith: ['A car will come for Ada'],
} satisfies ScriptedStory;

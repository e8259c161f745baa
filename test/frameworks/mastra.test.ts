import { serve } from './support/services.js';
import { describeBackend } from './support/suite.js';

const { handler } = await import('./examples/mastra.js');

describeBackend('Mastra with memory, behind the runtime', {
  options: { runtimeUrl: `${await serve(handler)}/api/copilotkit` },
  refusal: /not approved/,
  todo: {
    'keeps the old text of an edited message from the model': 'A branch has no thread id of its own yet.',
    'regenerates a reply without showing the model the old one': 'A branch has no thread id of its own yet.',
  },
});

import { serve } from './support/services.js';
import { describeBackend } from './support/suite.js';

const { handler } = await import('./examples/mastra.js');

describeBackend('Mastra with memory, behind the runtime', {
  options: { runtimeUrl: `${await serve(handler)}/api/copilotkit` },
  refusal: /not approved/,
});

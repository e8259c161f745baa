import { serve } from './support/services.js';
import { describeBackend } from './support/suite.js';

const { handler } = await import('./examples/copilotkit.js');

describeBackend("the CopilotKit runtime's built-in agent", {
  options: { runtimeUrl: `${await serve(handler)}/api/copilotkit` },
  refusal: /"approved":false,"reason":"Too late"/,
  answerIsResult: true,
});

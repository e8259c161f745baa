import { serve } from './support/services.js';
import { describeBackend } from './support/suite.js';

const { handler, mastra } = await import('./examples/mastra.js');

/** The cases that the manual names as the limits of a memory. */
const LIMITS = 'goes on in a branch|retries a stopped reply';

describeBackend('Mastra with memory, behind the runtime', {
  options: { runtimeUrl: `${await serve(handler)}/api/copilotkit` },
  refusal: /not approved/,
  cases: new RegExp(`^(?!${LIMITS})`),
});

const { MastraAgent } = await import('@ag-ui/mastra');
const { CopilotRuntime, createCopilotRuntimeHandler } = await import('@copilotkit/runtime/v2');
const { Agent } = await import('@mastra/core/agent');
const { model } = await import('./examples/model.js');

const forgetful = new Agent({ id: 'forgetful', name: 'Forgetful', instructions: 'Answer.', model });
mastra.addAgent(forgetful);
const agent = new MastraAgent({ agent: forgetful, resourceId: 'the-user' });
const runtime = new CopilotRuntime({ agents: { default: agent } });

describeBackend('Mastra without memory, behind the runtime', {
  options: { runtimeUrl: `${await serve(createCopilotRuntimeHandler({ runtime, basePath: '/api' }))}/api` },
  refusal: /not approved/,
  cases: new RegExp(LIMITS),
});

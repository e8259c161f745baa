import { serve } from './support/services.js';
import { describeBackend } from './support/suite.js';

// With a secret, the route refuses an approval whose signature or input has changed on its way back.
process.env.APPROVAL_SECRET = 'a secret that only the route knows';

for (const major of [6, 7]) {
  const { POST } = await import(`./examples/ai-sdk-${major}.js`);
  describeBackend(`the AI SDK ${major}`, {
    options: { protocol: 'ai-sdk', agentUrl: `${await serve(POST)}/api/chat` },
    refusal: /Too late/,
  });
}

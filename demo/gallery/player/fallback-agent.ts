import { ScriptedAgent } from 'copilot-chat-element/testing';
import type { RunAgent } from './agent.js';

const fallbackAgent = new ScriptedAgent(
  () => 'This story’s script ends here. To talk freely, connect a real agent under **Your agent**.',
);

/** A request past the end of a script is an error in a test. In the gallery it gets a friendly reply. */
export function withFallback(run: RunAgent): RunAgent {
  return async function* (input, options) {
    for await (const event of run(input, options)) {
      const scriptEnded = event.type === 'RUN_ERROR' && event.code === 'SCRIPT_ENDED';
      if (scriptEnded) yield* fallbackAgent.run(input, options);
      else yield event;
    }
  };
}

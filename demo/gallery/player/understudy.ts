import { ScriptedAgent } from 'copilot-chat-element/testing';
import type { Agent } from './gate.js';

const understudy = new ScriptedAgent(
  () => 'This story’s script ends here. To talk freely, connect a real agent under **Your agent**.',
);

/** Answers in place of a story's agent once its script has run out: to a test that is a failure, but not to a visitor. */
export function withUnderstudy(agent: Agent): Agent {
  return {
    async *run(input, options) {
      for await (const event of agent.run(input, options)) {
        const spent = event.type === 'RUN_ERROR' && event.code === 'SCRIPT_ENDED';
        yield* spent ? understudy.run(input, options) : [event];
      }
    },
  };
}

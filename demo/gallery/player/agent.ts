import type { AGUIEvent, RunAgentInput } from '@ag-ui/core';

export type RunAgent = (input: RunAgentInput, options: { signal?: AbortSignal }) => AsyncIterable<AGUIEvent>;

/** An agent in the page, such as a `ScriptedAgent`. */
export interface Agent {
  run: RunAgent;
  rejoin?: RunAgent;
}

/** Returns an agent whose methods that stream a run have each been passed through `wrap`. */
export function wrapAgent(agent: Agent, wrap: (run: RunAgent) => RunAgent): Agent {
  const wrapped: Agent = { run: wrap(agent.run.bind(agent)) };
  if (agent.rejoin) wrapped.rejoin = wrap(agent.rejoin.bind(agent));
  return wrapped;
}
